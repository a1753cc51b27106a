"""A game as the part of a link that follows `#play`, such as `?seed=17&rules=peek`, and back.

docs/development/formats.md describes the form. A link that was once given out opens for ever.
"""

import difflib
import itertools
import re
import string
import zlib
from urllib.parse import unquote

from ..cards import DECK, MOVES, REDEAL
from ..errors import OsmosisError
from ..history import History
from ..language import _
from ..positions import build_position
from ..rules import PRESETS, Rules, changed_options
from ..state import State, deal

LONGEST_LINK = 2_000
MOST_MOVES = 10_000

#: The fields that say what the game is, in the order in which they are written and checked.
_GAME_FIELDS = ("seed", "position", "rules", "moves")
_FIELDS = ("check", *_GAME_FIELDS)
_CARDS = dict(zip(string.ascii_uppercase + string.ascii_lowercase, DECK, strict=True))
_LETTERS: dict[str, str] = {card: letter for letter, card in _CARDS.items()}
_TRACKING_ONLY = re.compile(r"([?&](utm_\w+|\w+clid)=[^?&]*)+")
_PUNCTUATION = string.punctuation + " …’”»。"


def write_link(history: History) -> str:
    """The link to the position at the cursor. Undone moves are left out."""
    if history.cursor > MOST_MOVES:
        raise OsmosisError(_("This game has too many moves for a link."))
    fields = {
        "seed": "" if history.seed is None else str(history.seed),
        "position": _position_text(history.start) if history.seed is None else "",
        "rules": _rules_text(history.start.rules),
        "moves": _moves_text(history),
    }
    # The check comes first, so that a link cannot be cut short and still look whole.
    return f"?check={_checksum(fields)}&{_joined(fields)}"


def read_link(link: str) -> History | None:
    """The game in a link, or None if it has only what a chat app added to a plain `#play`.

    An error's message is for the visitor. It never repeats the link, which anyone may have written.
    """
    if len(link) > LONGEST_LINK:
        raise OsmosisError(_("This link is too long to be a link to a game."))
    link = unquote(link).replace("&amp;", "&")
    if not link.startswith("?") or _TRACKING_ONLY.fullmatch(link):
        return None
    fields = _fields_in(link)
    needs_check = not fields.keys() <= {"seed", "rules"}
    if not fields or (needs_check and fields.get("check") != _checksum(fields)):
        raise _damaged()
    rules = _read_rules(fields.get("rules", "classic"))
    seed = None if "position" in fields else _read_seed(fields.get("seed", ""))
    try:
        start = _read_position(fields["position"], rules) if seed is None else deal(seed, rules)
        return _after_moves(History.starting_at(start, seed), fields.get("moves", ""))
    except (ValueError, KeyError):
        raise _damaged() from None


def _damaged() -> OsmosisError:
    return OsmosisError(_("This link is cut short or mistyped. Ask for the whole link again."))


def _joined(fields: dict[str, str]) -> str:
    return "&".join(f"{name}={fields[name]}" for name in _GAME_FIELDS if fields.get(name))


def _checksum(fields: dict[str, str]) -> str:
    return f"{zlib.crc32(_joined(fields).encode()):08x}"


def _fields_in(link: str) -> dict[str, str]:
    """Our own fields, without the punctuation and the tracking fields that chat apps add."""
    fields: dict[str, str] = {}
    for part in filter(None, re.split("[?&#]", link)):
        name, equals, value = part.partition("=")
        name, value = name.lower(), value.rstrip(_PUNCTUATION)
        if name in _FIELDS:
            if fields.setdefault(name, value) != value:
                raise _damaged()
            continue
        # To ignore "&ru" or "&rule=peek" would be to deal another game than the one meant.
        is_cut_short = not equals and any(field.startswith(name) for field in _FIELDS)
        if is_cut_short or difflib.get_close_matches(name, _FIELDS, cutoff=0.7):
            raise _damaged()
    return fields


def _read_seed(text: str) -> int:
    if not re.fullmatch("[0-9]{1,20}", text):
        raise OsmosisError(_("This link's seed should be a whole number of at most 20 digits."))
    return int(text)


def _rules_text(rules: Rules) -> str:
    """Nothing for the classic game, a preset's name, or options as in "draw-3.redeals-2"."""
    if rules.name == "custom":
        return ".".join(f"{name}-{value:d}" for name, value in changed_options(rules).items())
    return "" if rules.name == "classic" else rules.name


def _read_rules(text: str) -> Rules:
    try:
        if not re.fullmatch(r"[a-z_]+-[0-9]+(\.[a-z_]+-[0-9]+)*", text):
            return Rules.preset(text)
        options = dict(option.split("-") for option in text.split("."))
        return Rules(**{name: _read_option(name, value) for name, value in options.items()})  # type: ignore[arg-type]
    except (OsmosisError, KeyError):
        message = _("This link names an unknown rule set. The known ones are: {names}.")
        raise OsmosisError(message.format(names=", ".join(PRESETS))) from None


def _read_option(name: str, digits: str) -> int | bool:
    is_flag = isinstance(vars(Rules())[name], bool)
    return {"0": False, "1": True}[digits] if is_flag else int(digits)


def _position_text(state: State) -> str:
    """The rows, the reserves, the waste, the stock and the redeals used, with "." between them."""
    rows = [row for row in state.foundations if row]
    groups = (
        "-".join("".join(_LETTERS[card] for card in pile) for pile in piles)
        for piles in (rows, state.reserves, [state.waste], [state.stock])
    )
    return ".".join([*groups, str(state.redeals_used)])


def _read_position(text: str, rules: Rules) -> State:
    *groups, redeals_used = text.split(".")
    rows, reserves, [waste], [stock] = (
        [[_CARDS[letter] for letter in pile] for pile in group.split("-")] for group in groups
    )
    return build_position(rows, reserves, waste, stock, "stock", int(redeals_used), rules)


def _moves_text(history: History) -> str:
    """A letter for each card, and a number for each run of draws and redeals."""
    return "".join(
        "".join(_LETTERS[move] for move in run) if is_card else str(len(list(run)))
        for is_card, run in itertools.groupby(history.moves, lambda move: bool(move.card))
    )


def _after_moves(history: History, text: str) -> History:
    for step in re.findall("[0-9]+|.", text):
        if not step.isdecimal():
            history = history.after_move(MOVES[_CARDS[step]])
        elif history.cursor + int(step) > MOST_MOVES:
            raise _damaged()
        else:
            for _turn in range(int(step)):
                history = history.after_move(history.state.stock_move() or REDEAL)
    return history
