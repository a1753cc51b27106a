"""Builds the position for `Game.from_position`, and refuses one that could not arise in play."""

import itertools
from collections.abc import Iterable

from .board import RESERVE_SIZE, RESERVES
from .cards import DECK, RANK_NAMES, Card, Typed, card_of, read_cards
from .checks import quoted, unknown, whole_number
from .errors import NotationError, OsmosisError
from .formats.notation import SUIT_LETTERS, SUIT_NAMES
from .foundations import ROWS, Foundations
from .rules import MOST_REDEALS, Rules
from .state import State

#: A list of piles, or one text with "/" between them.
Piles = str | Iterable[Typed]


def build_position(
    foundations: Piles,
    reserves: Piles,
    waste: Typed,
    stock: Typed,
    rest: str,
    redeals_used: int,
    rules: Rules,
) -> State:
    if not isinstance(rest, str) or rest not in ("stock", "foundations"):
        raise OsmosisError(unknown("value of rest", rest, ("stock", "foundations")))
    most_redeals = MOST_REDEALS if rules.redeals is None else rules.redeals
    redeals_used = whole_number(redeals_used, "With these rules, redeals_used", 0, most_redeals)
    rows = _read_piles(foundations, "foundations", "row", ROWS)
    piles = _read_piles(reserves, "reserves", "reserve", RESERVES)
    waste_cards, stock_cards = _read_pile(waste, "the waste"), _read_pile(stock, "the stock")
    unnamed = _unnamed_cards(rows | piles | {"the waste": waste_cards, "the stock": stock_cards})

    started = _started_rows(list(rows.values()))
    if rest == "stock":
        stock_cards += unnamed
    else:
        started = _filled(started, unnamed)
    _check_osmosis(started, filled=rest == "foundations")
    return State(
        rules,
        _checked_reserves(piles, rules),
        Foundations.of(started),
        tuple(stock_cards),
        tuple(waste_cards),
        redeals_used,
    )


def _read_piles(piles: Piles, argument: str, noun: str, most: int) -> dict[str, list[Card]]:
    if isinstance(piles, str):
        piles = piles.split("/", most)
    if not isinstance(piles, Iterable) or isinstance(piles, bytes | dict | set | frozenset):
        raise OsmosisError(f"{argument} must be a list like ['7H 8H', '7S'], not {quoted(piles)}.")
    given = list(itertools.islice(piles, most + 1))
    if len(given) > most:
        raise OsmosisError(f"There can be at most {most} {noun}s. Write each as one text: '7H 8H'.")
    return {f"{noun} {n}": _read_pile(pile, f"{noun} {n}") for n, pile in enumerate(given, 1)}


def _read_pile(pile: Typed, name: str) -> list[Card]:
    try:
        return read_cards(pile)
    except NotationError as error:
        raise NotationError(f"In {name}: {error}") from None


def _unnamed_cards(piles: dict[str, list[Card]]) -> list[Card]:
    """The cards that are in none of the piles. Refuses a card that is in two places."""
    places: dict[Card, str] = {}
    for name, pile in piles.items():
        for card in pile:
            if card in places:
                where = f"in {name}" if places[card] == name else f"in {places[card]} and in {name}"
                raise OsmosisError(f"{card.label} ({card}) is named twice, {where}.")
            places[card] = name
    return [card for card in DECK if card not in places]


def _started_rows(rows: list[list[Card]]) -> list[list[Card]]:
    if not rows or not rows[0]:
        raise OsmosisError("Row 1 is empty, but it needs at least its first card, the base.")
    base = rows[0][0]
    for number, row in enumerate(rows, 1):
        if not row:
            continue
        if number > 1 and not rows[number - 2]:
            raise OsmosisError(f"Row {number} cannot be started while row {number - 1} is empty.")
        if stray := next((card for card in row if card.suit != row[0].suit), None):
            raise OsmosisError(
                f"Row {number} holds {row[0].label} and {stray.label}, but a row holds one suit."
            )
        if row[0].rank != base.rank:
            raise OsmosisError(
                f"Row {number} starts with {row[0].label}, but every row starts with the rank of "
                f"the base card, {base.label}. Write each row with its first card first."
            )
    return [row for row in rows if row]


def _filled(rows: list[list[Card]], unnamed: list[Card]) -> list[list[Card]]:
    """The rows with every unnamed card added, starting new rows where a suit has none."""
    left = {suit: [card for card in unnamed if card.suit == suit] for suit in SUIT_LETTERS}
    filled = [row + left.pop(row[0].suit) for row in rows]
    # A row can hold no more than the one above it, so the fullest goes first.
    for cards in sorted(filter(None, left.values()), key=len, reverse=True):
        first = card_of(rows[0][0].rank, cards[0].suit)
        if first not in cards:
            raise OsmosisError(
                f"rest='foundations' cannot place {cards[0].label}: {SUIT_NAMES[first.suit]} "
                f"have no row, because {first.label} has not been played."
            )
        filled.append([first, *(card for card in cards if card != first)])
    return filled


def _check_osmosis(rows: list[list[Card]], filled: bool) -> None:
    """Refuses a card whose rank is not in the row above."""
    for number, (above, row) in enumerate(itertools.pairwise(rows), 2):
        for card in row:
            if (needed := card_of(card.rank, above[0].suit)) not in above:
                note = " With rest='foundations', each card that is not named goes to its row."
                raise OsmosisError(
                    f"{card.label} cannot be in row {number}: the row above has no "
                    f"{RANK_NAMES[card.rank]} ({needed.label}).{note if filled else ''}"
                )


def _checked_reserves(piles: dict[str, list[Card]], rules: Rules) -> tuple[tuple[Card, ...], ...]:
    if not rules.reserves:
        if any(piles.values()):
            raise OsmosisError("These rules have no reserves, so no card can lie in one.")
        return ()
    for name, pile in piles.items():
        if len(pile) > RESERVE_SIZE:
            raise OsmosisError(
                f"A reserve has at most {RESERVE_SIZE} cards; {name} has {len(pile)}."
            )
    return (*map(tuple, piles.values()), *[()] * (RESERVES - len(piles)))


def position_arguments(state: State) -> dict[str, object]:
    """The piles as the text from which `Game.from_position` builds this position again."""
    return {
        "foundations": [" ".join(row) for row in state.foundations if row],
        "reserves": [" ".join(pile) for pile in state.reserves],
        "waste": " ".join(state.waste),
        "stock": " ".join(state.stock),
        "redeals_used": state.redeals_used,
    }
