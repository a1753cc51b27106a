"""What Python sends is what js/src/snapshot.ts says."""

import json
import re
from pathlib import Path

from osmosis_widget import OsmosisWidget, Quiz, Tutorial
from tests.support import Browser, greedy_game

SOURCE = (Path(__file__).parents[2] / "js/src/snapshot.ts").read_text("utf-8")
SOURCE = re.sub(r"/\*.*?\*/", "", SOURCE, flags=re.DOTALL)
INTERFACES = {
    name: re.findall(r"(\w+)(\??): (.*);", body)
    for name, body in re.findall(r"interface (\w+) \{(.*?)\n\}", SOURCE, re.DOTALL)
    if name != "Model"
}
ALIASES = dict(re.findall(r"type (\w+) = (Record<.*>);", SOURCE))
PLAIN = {"string": str, "Card": str, "PlaceName": str, "boolean": bool, "None": type(None)}


def fits(value, kind, met):
    """Whether a value has a TypeScript type. Adds the interfaces that it meets to `met`."""
    kind = ALIASES.get(kind, kind)
    if record := re.fullmatch(r"Record<\w+, (.*)>", kind):
        return isinstance(value, dict) and all(fits(v, record[1], met) for v in value.values())
    if array := re.fullmatch(r"\((.*)\)\[\]|(\S*)\[\]|(\(.*\)\S*)\[\]", kind):
        inner = array[3] or array[2] or array[1]
        return isinstance(value, list) and all(fits(item, inner, met) for item in value)
    if " | " in kind:
        choices = re.findall(r'"[^"]*"|[^ |]+', kind)
        return any(fits(value, choice, met) for choice in choices)
    if kind in INTERFACES and isinstance(value, dict):
        met.add(kind)
        assert set(value) <= {name for name, _, _ in INTERFACES[kind]}, kind
        for name, is_optional, inner in INTERFACES[kind]:
            assert fits(value[name], inner, met) if name in value else is_optional, (kind, name)
        return True
    if kind == "number":
        return type(value) in (int, float)
    return type(value) is PLAIN[kind] if kind in PLAIN else json.dumps(value) == kind


def test_every_part_of_a_snapshot_and_a_reply_has_its_declared_shape(tmp_path):
    met = set()
    table = Browser(OsmosisWidget(greedy_game(8), journal=tmp_path / "journal"))
    scenes = {
        table: ["review", "hint", "restart", "turn", "show", "pause"],
        Browser(OsmosisWidget(seed=3, rules="draw-three")): ["turn", "play_on", "play_on", "hint"],
        Browser(Tutorial()): ["hint"],
        Browser(Quiz(1)): ["turn"],
    }
    for browser, actions in scenes.items():
        for action in actions:
            browser.do(action)
            assert fits(json.loads(json.dumps(browser.widget.snapshot)), "Snapshot", met)
    for action in ("copy", "games"):
        assert fits(table.ask(action), "Reply", met)
    assert met == set(INTERFACES)
