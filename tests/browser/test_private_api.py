"""What js/src/host/private_api.ts assumes of the widget libraries. If one fails, mend that file."""

import re
from pathlib import Path

from playwright.sync_api import expect

SOURCE = (Path(__file__).parents[2] / "js/src/host/private_api.ts").read_text("utf-8")
PROBE = """
import anywidget

class Probe(anywidget.AnyWidget):
    _esm = "export default {render({model, el}) { el.id = 'probe'; el.model = model }}"

ipywidgets.HBox([Probe()])
"""
ASSUMPTIONS = {
    "the layout trait is a model with a comm": "model.get('layout').comm",
    "a notebook's widget manager has a kernel": "'kernel' in model.get('layout').widget_manager",
    "set({}) returns the Backbone model": "model.set({}).attributes._esm",
    "the model lists its views": "Object.values(model.set({}).views)[0].then(v => v.setLayout)",
    "the comm has on_msg and send": "model.set({}).comm.on_msg && model.set({}).comm.send",
    "anywidget's own class overrides _handle_comm_msg": (
        "Object.hasOwn(Object.getPrototypeOf(model.set({})), '_handle_comm_msg')"
    ),
    "its base class has _handle_comm_msg too": (
        "Object.getPrototypeOf(Object.getPrototypeOf(model.set({})))._handle_comm_msg"
    ),
}


def test_the_libraries_still_have_what_the_front_end_uses(lab):
    lab.clear()
    lab.run(PROBE)
    probe = lab.page.locator("#probe")
    expect(probe).to_be_attached()
    selectors = re.findall(r'^  \w+: "(\.[\w-]+)",$', SOURCE, re.MULTILINE)
    assert selectors
    checks = ASSUMPTIONS | {f"a widget is in a {s}": f"el.closest({s!r})" for s in selectors}
    broken = [
        assumption
        for assumption, code in checks.items()
        if not probe.evaluate(
            f"async el => {{ const {{model}} = el; try {{ return !!await ({code}) }} catch {{}} }}"
        )
    ]
    assert not broken, f"js/src/host/private_api.ts assumes that: {broken}"
