"""What notebook/host/private_api.py assumes of ipywidgets and anywidget.

If one of these fails after an upgrade, the library has changed, and the function that the test is
named after has to follow it.
"""

import anywidget
import ipywidgets

from osmosis_widget.notebook.host import private_api


class Plain(anywidget.AnyWidget):
    _esm = "export default {}"
    _css = "p {}"


def test_set_front_end_changes_the_state_that_anywidget_loads():
    widget = Plain()
    before = widget.get_state()
    private_api.set_front_end(widget, "// script", "/* style */")
    changed = {before[key]: new for key, new in widget.get_state().items() if before[key] != new}
    assert changed == {"export default {}": "// script", "p {}": "/* style */"}


def test_open_widgets_lists_the_widgets_that_are_open():
    kept, closed = ipywidgets.Label(), ipywidgets.Label()
    closed.close()
    assert kept in private_api.open_widgets()
    assert closed not in private_api.open_widgets()


def test_close_model_is_undone_by_open():
    widget = Plain()
    model_id = widget.model_id
    private_api.close_model(widget)
    assert widget not in private_api.open_widgets()
    widget.open()
    data, _ = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == model_id


def test_is_set_by_jslink_knows_which_ends_a_link_sets():
    boxes = [ipywidgets.Checkbox() for _ in range(5)]
    ipywidgets.jslink((boxes[0], "value"), (boxes[1], "value"))
    ipywidgets.jsdlink((boxes[2], "value"), (boxes[3], "value"))
    is_set = [private_api.is_set_by_jslink(box, "value") for box in boxes]
    assert is_set == [True, True, False, True, False]
    assert not private_api.is_set_by_jslink(boxes[0], "disabled")
