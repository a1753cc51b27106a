"""What the table says of a game that is over: how well it was played, and each of its choices."""

from ...analysis.hints.margins import CLOSE_MARGIN
from ...analysis.hints.play_on import chooses_a_row
from ...analysis.review import COSTLY
from ...engine.cards import label_of
from ...engine.checks import counted, listed
from ...engine.history import History
from ..attempt import Notes, outcome_of
from ..scoring import GameScore, ScoredChoice
from .messages import Message

#: With these kinds of help, the moves may not have been the person's.
_NOT_THEIR_OWN = {"show", "watch", "loaded"}


def ending_text(history: History, notes: Notes, score: GameScore) -> str:
    """How the game was played and, after a loss, whether it could have been won.

    Choices that Play on made are not held against anyone.
    """
    is_won = outcome_of(history) == "won"
    own = [each for each in score.choices if not notes.automatic >> each.choice.move & 1]
    fault = _fault(history, own)
    if fault:
        play = f"Won, though {fault}" if is_won else f"Lost, and {fault}"
    elif not own:
        play = f"{'Won' if is_won else 'Lost'}, with no choice left to you"
    else:
        play = f"{'Won, and' if is_won else 'Lost, but'} {_praise(own, notes)}"
    if is_won:
        return f"{play}."
    subject = "this position" if history.seed is None else "this deal"
    if score.winnable is None:
        return f"{play}. It is too hard to tell whether {subject} could have been won."
    if score.winnable:
        return f"{play}. With every card known, {subject} could have been won."
    return (
        f"{play}, but {subject} could not be won anyway."
        if fault
        else f"{play}: {subject} could not be won."
    )


def past_choice_message(scored: ScoredChoice) -> Message:
    """A past choice, told at the position in which it was made."""
    choice = scored.choice
    ranked = sorted(choice.options.items(), key=lambda option: -option[1])
    chances = listed(f"{chance:.0%} with {card.label}" for card, chance in ranked)
    did = f"played {label_of(choice.played)}" if choice.played.card else "turned the stock"
    if scored.is_costly:
        verdict = f"which gave up {_points([scored])}"
    elif choice.given_up >= COSTLY:
        verdict = "and these chances are too rough to say that it was worse"
    else:
        verdict = f"which was {'about ' if round(choice.given_up * 100) else ''}as good as any"
    text = f"A real choice. The chance to win looked like {chances}. You {did}, {verdict}."
    return Message(text, chances=choice.options, chosen=choice.played)


def _fault(history: History, choices: list[ScoredChoice]) -> str:
    """The worst choice, or several small slips that add up to as much, or else ""."""
    if costly := [each for each in choices if each.is_costly]:
        worst = max(costly, key=lambda each: each.choice.given_up)
        others = len(costly) - 1
        more = f" ({counted(others, 'other choice')} cost too)" if others else ""
        return f"{_name(history, worst)} gave up {_points([worst])}{more}"
    slips = [each for each in choices if each.choice.given_up > each.margin]
    if sum(each.choice.given_up for each in slips) >= COSTLY:
        return f"{len(slips)} small slips gave up {_points(slips)} in all"
    return ""


def _praise(choices: list[ScoredChoice], notes: Notes) -> str:
    is_own = _NOT_THEIR_OWN.isdisjoint(notes.help)
    praise = "you chose well" if is_own else "the choices were good"
    is_rough = any(each.margin > CLOSE_MARGIN for each in choices)
    return f"{praise}, as far as rough chances can tell" if is_rough else praise


def _name(history: History, scored: ScoredChoice) -> str:
    """'row 2', '9♠ at move 31' or 'drawing on at move 12'."""
    move, card = scored.choice.move, scored.choice.played.card
    view = history.at(move).state.view
    if card and chooses_a_row(view, card):
        return f"row {len(view.foundations.suits) + 1}"
    return f"{card.label if card else 'turning the stock'} at move {move + 1}"


def _points(choices: list[ScoredChoice]) -> str:
    """The chance given up, rounded to five points where it is rough."""
    points = 100 * sum(each.choice.given_up for each in choices)
    if any(each.margin > CLOSE_MARGIN for each in choices):
        return f"roughly {5 * round(points / 5)} points"
    return counted(round(points), "point")
