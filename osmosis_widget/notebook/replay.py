"""A replay: a game's snapshots and the table's own front end, in a page that needs nothing else.

It is made from views alone. So it has no seed, and no word on whether the deal could be won, since
either would tell of cards that the game never showed. js/src/replay is the other half.
"""

import html
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from ..analysis.hints.choices import choices_in
from ..analysis.hints.harmless import may_pass
from ..analysis.hints.margins import margin_of_error
from ..engine.cards import DRAW
from ..engine.catalogues import browser_messages
from ..engine.changes import Transition
from ..engine.errors import OsmosisError
from ..engine.history import History
from ..engine.language import _, current_language
from ..engine.rules import title_of
from ..session.commentary.endings import past_choice_message
from ..session.commentary.messages import Message
from ..session.commentary.narration import narrate, position_text
from ..session.rating import RatedChoice
from .snapshot import option_list, still_snapshot
from .snapshot_types import Snapshot

MOST_MOVES = 20_000
_STATIC = Path(__file__).parent / "static"
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>:root:has(> body > main > .osmosis-host) {{ color-scheme: light dark; & body {{ margin: 0 }} }}</style>
</head>
<body>
<main>
<h1 style="position: absolute; margin: 0; font-size: 1px; clip-path: inset(50%)">{title}</h1>
{replay}
</main>
</body>
</html>
"""  # noqa: E501
_REPLAY = """<div class="osmosis-host">
<p>{without_script}</p>
<style>{style}</style>
<script type="application/json">{recording}</script>
<script>{script}</script>
</div>"""


class Replay(str):
    """The text of a replay's page, which a notebook shows as the replay."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return self[self.index("</h1>") + len("</h1>") : self.rindex("</main>")]

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        printer.text("<replay of an Osmosis game>")


def replay_page(history: History) -> Replay:
    """The replay of the moves up to the cursor. It is ASCII, so any encoding can save it."""
    if history.cursor > MOST_MOVES:
        raise OsmosisError(
            f"A replay can have at most {MOST_MOVES:,} moves, and this game has {history.cursor:,}."
        )
    replay = _REPLAY.format(
        without_script=html.escape(_("This replay needs JavaScript, or a trusted notebook.")),
        style=_in_ascii("widget.css", r"\{:06x}"),
        # A translation could hold "</script>".
        recording=json.dumps(_recording(history), separators=(",", ":")).replace("<", "\\u003c"),
        script=_in_ascii("replay.js", r"\u{:04x}"),
    )
    page = _PAGE.format(
        language=html.escape(current_language().code),
        title=html.escape(_("A replay of Osmosis solitaire")),
        replay=replay,
    )
    return Replay(page.encode("ascii", "xmlcharrefreplace").decode())


def _in_ascii(name: str, escape: str) -> str:
    """A file of the front end, with each character such as ♥ written as its language's escape."""
    text = (_STATIC / name).read_text("utf-8")
    return re.sub(r"[^\0-\x7f]", lambda found: escape.format(ord(found[0])), text)


def _recording(history: History) -> dict[str, object]:
    """What js/src/replay/recording.ts describes."""
    moves = history.moves
    choices = {
        choice.move: RatedChoice(
            choice, margin_of_error(choice, history.at(choice.move).state.view)
        )
        for choice in choices_in(history.start, moves)
    }
    after_cards = [number for number, move in enumerate(moves, 1) if move.card]
    return {
        "labels": browser_messages("table"),
        "title": title_of(history.start.rules.name),
        "length": len(moves),
        "stops": sorted({0, *after_cards, *choices, len(moves)}),
        "choices": list(choices),
        "costly": [move for move, rated in choices.items() if rated.is_costly],
        "tracks": _tracks(_snapshots(history, choices)),
    }


def _snapshots(history: History, choices: dict[int, RatedChoice]) -> Iterator[Snapshot]:
    """One for the start, and one after each move."""
    for cursor in range(history.cursor + 1):
        now, choice = history.at(cursor), choices.get(cursor)
        if cursor or now.state.status != "playing":
            change = Transition("play", history.at(max(cursor - 1, 0)), now)
            message = narrate(change, name_playable=not choice)
        else:
            message = Message(position_text(now))
        if choice:
            verdict = past_choice_message(choice)
            message = verdict._replace(text=f"{message.text} {verdict.text}")
        snapshot = still_snapshot(now.state, message, assist=True)
        if message.chances:
            passing = [DRAW] if may_pass(now.state.view) else []
            snapshot["options"] = option_list([*message.chances, *passing], message)
        # Nothing can be played or pointed at. A refusal would name the card that is waited for.
        snapshot["landings"] = {}
        snapshot["tips"] = {card: tip for card, tip in snapshot["tips"].items() if tip["fits"]}
        yield snapshot


def _tracks(snapshots: Iterable[Snapshot]) -> dict[str, object]:
    """For each entry of a snapshot: its different values, and which one each position has.

    Most moves change little, and each pass through the stock repeats the last. So this is about a
    twentieth of the size of the snapshots themselves.
    """
    numbers: dict[str, dict[str, int]] = {}
    orders: dict[str, list[int]] = {}
    for snapshot in snapshots:
        for name, value in snapshot.items():
            known = numbers.setdefault(name, {})
            orders.setdefault(name, []).append(known.setdefault(json.dumps(value), len(known)))
    return {
        name: {
            "values": list(map(json.loads, known)),
            "order": orders[name] if len(known) > 1 else [],
        }
        for name, known in numbers.items()
    }
