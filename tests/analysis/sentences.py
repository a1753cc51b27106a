"""Holds each kind of sentence in a hint or a review to the real cards.

The checks return the kinds that they met, so that a sweep can show that it met them all.
"""

import itertools
import re

from osmosis_widget import Card, hint, players, review, solve
from osmosis_widget.analysis.hints.brief import brief_hint
from osmosis_widget.analysis.hints.harmless import choice_at, fetch, turning_is_free
from osmosis_widget.analysis.review import COSTLY, remedy_of
from osmosis_widget.analysis.solver.budget import Budget
from osmosis_widget.analysis.solver.plans import find_plan
from osmosis_widget.analysis.solver.suit_orders import ALL_CARDS, suit_orders
from osmosis_widget.engine.cards import card_of
from tests.analysis.brute_force import after, next_cards

CARD = r"(\w+[♣♦♥♠])"
SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}


def cards_in(text):
    return [Card(label) for label in re.findall(CARD, text)]


def covered(state):
    return {card for pile in state.reserves for card in pile[:-1]}


def heights(state):
    return {card: height for pile in state.reserves for height, card in enumerate(pile)}


def follow_route(state, advice, found):
    """Does just what the words say."""
    words, card = found[0], Card(found[2])
    assert advice.move == ("redeal" if words.startswith("Redeal") else "draw")
    if "to the end" in words:
        while state.stock:
            assert card not in state.top_cards()
            state = state.after("draw")
    if "edeal" in words:
        state = state.after("redeal")
    while "until" in words and card not in state.top_cards():
        state = state.after("draw")
    assert card in state.playable_cards()


def aimed_at(advice):
    return advice.move.card or cards_in(advice.text)[0]


def no_harm(state, advice, found):
    assert solve(after(state, fetch(state, aimed_at(advice)))).winnable is solve(state).winnable


def no_other(state, advice, found):
    assert next_cards(state) == {aimed_at(advice)}


def none_face_up(state, advice, found):
    assert not state.playable_cards()


def costs_nothing(state, advice, found):
    assert solve(state.after("draw")).winnable is solve(state).winnable


def first_fit_wins(state, advice, found):
    while state.status == "playing":
        state = state.after(state.legal_moves()[0])
    assert state.status == "won"


def leave(state, advice, found):
    card = Card(found[1])
    assert round(100 * advice.chances[card]) < round(100 * advice.chances[advice.move])
    if found[2] == "give":
        assert card.suit not in state.foundations.suits
    else:
        assert state.rules.draw == 3 and card == state.waste[-1] and state.stock


def out_of_reach(state, advice, found):
    assert solve(state).winnable is False


def best_play(state, advice, found):
    for card, chance in advice.options.items():
        assert chance == solve(after(state, fetch(state, card))).winnable


def would_wait(state, advice, found):
    card, buried = Card(found[1]), Card(found[3])
    assert buried in covered(state) and card.rank == buried.rank
    assert not {card.suit, buried.suit} & set(state.foundations.suits)
    assert heights(state)[card] == int(found[2]) if found[2] else card in covered(state)


def none_buried(state, advice, found):
    assert SUITS[found[1]] not in {card.suit for card in covered(state)}


def none_held_up(state, advice, found):
    suit, buried = SUITS[found[1]], set(cards_in(found[2]))
    assert buried == {card for card in covered(state) if card.suit == suit}
    assert not [
        card
        for card, height in heights(state).items()
        if height and card.suit not in state.foundations.suits + suit
        if card.rank in {other.rank for other in buried}
    ]


def within_reach(state, advice, found):
    gained = next_cards(after(state, fetch(state, found[1]))) - next_cards(state)
    assert set(cards_in(found[2])) == gained & {*state.waste, *state.stock}


HINT_SENTENCES = {
    rf"(Draw until|Draw to the end[^.]*?|Redeal[^.]*?) {CARD} comes up": follow_route,
    "can do no harm": no_harm,
    "No other card can be played first": no_other,
    "no face-up card can be played": none_face_up,
    "costs nothing": costs_nothing,
    "as soon as it fits wins": first_fit_wins,
    rf"Leave {CARD} for now: it would (give|regroup)": leave,
    "out of reach": out_of_reach,
    "with the best play": best_play,
    rf"{CARD} \((?:on (\d) cards?|face down)\) (?:would wait )?for (?:the buried )?{CARD}": (
        would_wait
    ),
    r"With (\w+) in row \d, no card would wait": none_buried,
    r"With (\w+) in row \d, no pile would be held up by ([^.]*)": none_held_up,
    rf"Taking {CARD} brings ([^.]*) within reach": within_reach,
}


def gives_the_row(state, brief, found):
    card = Card(found["card"])
    assert (int(found["row"]), SUITS[found["suit"]]) == (
        len(state.foundations.suits) + 1,
        card.suit,
    )
    assert card.suit not in state.foundations.suits and card in brief.chances


def is_the_best(state, brief, found):
    option = Card(found[1]) if found[1] else "draw"
    assert brief.chances[option] == max(brief.chances.values())
    assert players.careful(state.view) == (fetch(state, option)[0] if found[1] else "draw")


def all_alike(state, brief, found):
    assert len({f"{chance:.0%}" for chance in brief.chances.values()}) == 1


def all_can_win(state, brief, found):
    assert all(solve(after(state, fetch(state, card))).winnable for card in brief.chances)


def suit_would_hold_up(state, brief, found):
    card, buried = Card(found[3]), Card(found[4])
    started = state.foundations.suits
    assert (SUITS[found[1]], int(found[2])) == (buried.suit, len(started) + 1)
    assert buried in covered(state) and card in heights(state) and card.rank == buried.rank
    assert card.suit != buried.suit and not {card.suit, buried.suit} & set(started)
    assert brief.chances[card_of(state.base_rank, buried.suit)] == min(brief.chances.values())


def brings_up(state, brief, found):
    taken = cards_in(brief.text)[0]
    assert set(cards_in(found[1])) <= next_cards(after(state, fetch(state, taken))) - next_cards(
        state
    )


def would_be_covered(state, brief, found):
    assert cards_in(brief.text)[0] in state.after("draw").waste[:-1]


def could_go_by(state, brief, found):
    assert not turning_is_free(state.view)


def better_left_open(state, brief, found):
    assert None in state.view.stock and int(found[1]) == len(state.foundations.suits) + 1
    worst = min(brief.chances, key=brief.chances.get)
    assert worst.card.suit not in state.foundations.suits
    assert brief.chances[worst] < brief.chances["draw"]


def leaves_the_row_open(state, brief, found):
    assert cards_in(brief.text)[0].suit in state.foundations.suits
    assert int(found[1]) == len(state.foundations.suits) + 1 < 4


def would_lose(state, brief, found):
    assert solve(state).winnable
    assert solve(after(state, fetch(state, found[1]))).winnable is False


def would_regroup(state, brief, found):
    assert state.rules.draw == 3 and Card(found[1]) in (state.waste + state.stock)[:-1]


def wins_more_often(state, brief, found):
    assert state.view.unseen and brief.chances[Card(found[1])] < max(brief.chances.values())


ROW_TO = r"row (?P<row>\d) to (?P<suit>\w+)"
#: What a table says at a real choice: what to do, and then one reason.
BRIEF_SENTENCES = {
    rf"^(?:(?:Give .*? with|Play) {CARD}|Draw on\.)": is_the_best,
    rf"Give {ROW_TO} with (?P<card>{CARD})": gives_the_row,
    rf"(?P<card>{CARD}) would give {ROW_TO}": gives_the_row,
    "as good as each other": all_alike,
    "Every option can win": all_can_win,
    "out of reach": out_of_reach,
    rf"With (\w+) in row (\d), {CARD} would wait for the buried {CARD}": suit_would_hold_up,
    r"That brings ([^.]*) within reach": brings_up,
    r"Row (\d) is better left open": better_left_open,
    r"and leave row (\d) open": leaves_the_row_open,
    "would cover it": would_be_covered,
    "could let useful cards go by": could_go_by,
    rf"After {CARD}, the game could not be won": would_lose,
    rf"Taking {CARD} would regroup": would_regroup,
    rf"wins more often than {CARD}": wins_more_often,
}


def check_sentences(sentences, state, advice):
    met = set()
    for pattern, check in sentences.items():
        for found in re.finditer(pattern, advice.text):
            check(state, advice, found)
            met.add(check.__name__)
    return met


def check_brief_hint(state, full):
    brief = brief_hint(state.view)
    assert len(brief.text.split()) <= 30
    assert brief.marks[0] == (full.move.card or "stock")
    if not full.options:
        assert brief.text and full.text.startswith(brief.text)
        return set()
    assert "%" not in brief.text and brief.text.count(".") == 2
    assert {*brief.marks, *brief.mentions} - {"stock"} == set(cards_in(brief.text))
    assert brief.chances.items() >= full.options.items()
    met = check_sentences(BRIEF_SENTENCES, state, brief)
    assert met - {"is_the_best", "leaves_the_row_open"} and "is_the_best" in met
    return met


def check_hint(state):
    view = state.view
    advice = hint(view)
    assert advice.move == players.careful(view)
    assert tuple(advice.options) == choice_at(view)
    if advice.chances:
        assert set(advice.chances) - {view.stock_move()} == set(view.playable_cards())
        assert advice.chances[advice.move] == max(advice.chances.values())
    for chance in [*advice.chances.values(), *advice.options.values()]:
        assert 0 <= chance <= 1 and f"{chance:.0%}" in advice.text
    return check_sentences(HINT_SENTENCES, state, advice) | check_brief_hint(state, advice)


def check_review(game):
    result = review(game)
    met = {result.verdict}
    for row in result.choices:
        assert game.moves[row.move] == row.played and 0 <= row.given_up <= 1
        assert row.played in row.options or not row.played.card
    assert all(one.move < two.move for one, two in itertools.pairwise(result.choices))
    lost = game.start
    if result.verdict == "thrown-away":
        before = after(game.start, game.moves[: result.losing_move])
        move = game.moves[result.losing_move]
        lost = before.after(move)
        assert after(before, result.winning_moves).status == "won"
        met |= check_blame(result, before, move)
    if result.chain:
        check_chain(result, lost)
        met.add("chain")
    return met


def check_blame(result, before, move):
    (blame,) = set(re.findall("bad play|bad luck", result.summary + result.text))
    for row in result.choices:
        if row.move == result.losing_move:
            assert (row.given_up >= COSTLY) == (blame == "bad play")
    better = Card(re.search(rf"{CARD} instead would have won", result.text)[1])
    cards = [other.card for other in result.winning_moves if other.card]
    assert remedy_of(result)[-1] == better
    assert solve(after(before, remedy_of(result))).winnable
    started = before.foundations.suits
    if not (found := re.search(r"giving row (\d) to (\w+)", result.text)):
        assert better == cards[0] != move
        return {blame, "wrong moment"}
    assert (int(found[1]), SUITS[found[2]]) == (len(started) + 1, move.card.suit)
    assert not find_plan(before, suit_orders(started + move.card.suit), ALL_CARDS, Budget(10**7))
    assert better == next(card for card in cards if card.suit not in started) != move
    return {blame, "wrong suit"}


def check_chain(result, lost):
    cards = [card for card, _ in result.chain]
    assert cards[-1] in cards[:-1] and result.chain[-1][1] is None
    assert set(cards) <= set(cards_in(result.text))
    for (card, wait), then in zip(result.chain, cards[1:], strict=False):
        if wait == "lies under":
            assert any({card, then} <= set(pile) for pile in lost.reserves)
            assert heights(lost)[card] < heights(lost)[then]
        else:
            assert wait == "needs"
            assert then.rank == card.rank or (then.suit, then.rank) == (card.suit, lost.base_rank)
    assert solve(lost).winnable is False


def check_game(game, rng, hinted=0.7, looked_at=1.0, most_moves=400):
    """Plays on, partly as hinted and partly at random, checking some hints and then the review."""
    met = set()
    while game.status == "playing" and game.length < most_moves:
        if rng.random() < looked_at:
            met |= check_hint(game.state)
        moves = game.legal_moves()
        game.play(players.careful(game.view) if rng.random() < hinted else rng.choice(moves))
    return met | check_review(game)
