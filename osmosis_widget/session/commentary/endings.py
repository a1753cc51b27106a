"""What the table says of a game that is over: how well it was played, and each of its choices."""

from ...analysis.hints.harmless import chooses_a_row
from ...analysis.hints.margins import CLOSE_MARGIN
from ...analysis.review import COSTLY
from ...engine.history import History
from ...engine.language import _, ngettext, pgettext
from ...engine.phrases import all_of, percent
from ...engine.state import Status
from ..attempt import Notes, outcome_of
from ..rating import GameRating, RatedChoice
from .messages import Message

#: With these kinds of help, the person was told what to play or what lay hidden.
_ADVICE = {"hint", "check", "review"}


def banner_text(status: Status, is_own: bool) -> str:
    """The few words on the felt once the game is over. `is_own` is as in `GameAttempt`."""
    if status == "won":
        # Translators: a banner across the table. "Game won" is for a win that was not the person's.
        return _("You won!") if is_own else _("Game won")
    # Translators: a banner with room for about ten letters a line, on two lines.
    return _("Game over") if status == "lost" else ""


def ending_text(
    history: History, notes: Notes, rating: GameRating, is_second_try: bool = False
) -> str:
    """How the game was played and, after a loss, whether it could have been won.

    Choices that Play on made are not held against anyone. Only an unaided first try is praised.
    """
    own = [each for each in rating.choices if not notes.automatic >> each.choice.move & 1]
    is_won, is_unaided = outcome_of(history) == "won", not (notes.help or is_second_try)
    fault = _fault_text(history, own, is_won)
    if is_won:
        return fault or _faultless_win_text(own, notes, is_unaided)
    is_plain_praise = own and is_unaided and not fault and not _are_rough(own)
    if is_plain_praise and rating.winnable is False and history.seed is not None:
        return _("Lost, but you chose well: this deal could not be won.")
    play = fault or _faultless_loss_text(own, is_unaided)
    return f"{play} {_winnable_text(history, rating.winnable)}"


def past_choice_message(rated: RatedChoice) -> Message:
    """A past choice, told at the position in which it was made."""
    choice = rated.choice
    chances = all_of(
        # Translators: an item in a list of chances, such as "38% with 7♥".
        _("{chance} with {card}").format(chance=percent(chance), card=card.label)
        for card, chance in sorted(choice.options.items(), key=lambda option: -option[1])
    )
    options = _("A real choice. The chance to win looked like {chances}.").format(chances=chances)
    if card := choice.played.card:
        move = _("{card} was played.").format(card=card.label)
        best = choice.options.get(card, 0) + choice.given_up
        if round(100 * best) > round(100 * max(choice.options.values())):
            # Translators: the best option was to play none of those cards yet.
            waiting = _("With waiting, it looked like {chance}.").format(chance=percent(best))
            options = f"{options} {waiting}"
    else:
        move = _("The stock was turned.")
    if rated.is_costly:
        verdict = _("That gave up {points}.").format(points=_points([rated]))
    elif choice.given_up >= COSTLY:
        verdict = _("These chances are too rough to say that it was worse.")
    elif round(choice.given_up * 100):
        verdict = _("That was about as good as any.")
    else:
        verdict = _("That was as good as any.")
    return Message(f"{options} {move} {verdict}", chances=choice.options, chosen=choice.played)


def _fault_text(history: History, choices: list[RatedChoice], is_won: bool) -> str:
    """The worst choice, or several small slips that add up to as much, or else ""."""
    if costly := [each for each in choices if each.is_costly]:
        return _worst_choice_text(history, costly, is_won)
    slips = [each for each in choices if each.choice.given_up > each.margin]
    if sum(each.choice.given_up for each in slips) < COSTLY:
        return ""
    if is_won:
        text = ngettext(
            "Won, though {count} small slip gave up {points} in all.",
            "Won, though {count} small slips gave up {points} in all.",
            len(slips),
        )
    else:
        text = ngettext(
            "Lost, and {count} small slip gave up {points} in all.",
            "Lost, and {count} small slips gave up {points} in all.",
            len(slips),
        )
    return text.format(count=len(slips), points=_points(slips))


def _worst_choice_text(history: History, costly: list[RatedChoice], is_won: bool) -> str:
    worst = max(costly, key=lambda each: each.choice.given_up)
    if is_won:
        # Translators: {choice} is like "row 2" or "9♠ at move 31", and {points} like "9 points".
        text = _("Won, though {choice} gave up {points}.")
    else:
        # Translators: {choice} is like "row 2" or "9♠ at move 31", and {points} like "9 points".
        text = _("Lost, and {choice} gave up {points}.")
    sentences = [text.format(choice=_name(history, worst), points=_points([worst]))]
    if others := len(costly) - 1:
        more = ngettext("{count} other choice cost too.", "{count} other choices cost too.", others)
        sentences.append(more.format(count=others))
    return " ".join(sentences)


def _faultless_win_text(choices: list[RatedChoice], notes: Notes, is_unaided: bool) -> str:
    if not _ADVICE.isdisjoint(notes.help):
        return _("Won, with help.")
    if not choices:
        return _("Won, with no choice left to you.")
    if _are_rough(choices):
        return _("Won, and the choices were good, as far as rough chances can tell.")
    return _("Won, and you chose well.") if is_unaided else _("Won, and the choices were good.")


def _faultless_loss_text(choices: list[RatedChoice], is_unaided: bool) -> str:
    if not choices:
        return _("Lost, with no choice left to you.")
    if _are_rough(choices):
        return _("Lost, but the choices were good, as far as rough chances can tell.")
    return _("Lost, but you chose well.") if is_unaided else _("Lost, but the choices were good.")


def _winnable_text(history: History, winnable: bool | None) -> str:
    if history.seed is None:
        return {
            True: _("With every card known, this position could have been won."),
            False: _("This position could not be won anyway."),
            None: _("It is too hard to tell whether this position could have been won."),
        }[winnable]
    return {
        True: _("With every card known, this deal could have been won."),
        False: _("This deal could not be won anyway."),
        None: _("It is too hard to tell whether this deal could have been won."),
    }[winnable]


def _name(history: History, rated: RatedChoice) -> str:
    """'row 2', '9♠ at move 31' or 'turning the stock at move 12'."""
    move, card = rated.choice.move, rated.choice.played.card
    view = history.at(move).state.view
    if not card:
        # Translators: goes into a sentence as {choice}.
        return _("turning the stock at move {move}").format(move=move + 1)
    if chooses_a_row(view, card):
        # Translators: the choice of a suit for this row. It goes into a sentence as {choice}.
        return pgettext("choice", "row {row}").format(row=len(view.foundations.suits) + 1)
    # Translators: goes into a sentence as {choice}.
    return _("{card} at move {move}").format(card=card.label, move=move + 1)


def _points(choices: list[RatedChoice]) -> str:
    """The chance given up, rounded to five points where it is rough."""
    points = 100 * sum(each.choice.given_up for each in choices)
    if _are_rough(choices):
        count = 5 * round(points / 5)
        # Translators: percentage points of the chance to win. It goes into a sentence as {points}.
        text = ngettext("roughly {count} point", "roughly {count} points", count)
    else:
        count = round(points)
        # Translators: percentage points of the chance to win. It goes into a sentence as {points}.
        text = ngettext("{count} point", "{count} points", count)
    return text.format(count=count)


def _are_rough(choices: list[RatedChoice]) -> bool:
    return any(each.margin > CLOSE_MARGIN for each in choices)
