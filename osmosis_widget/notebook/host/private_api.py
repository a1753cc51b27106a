"""Every use of something that ipywidgets or anywidget does not promise to keep.

tests/notebook/test_private_api.py checks each against the installed versions, so that a change in
either library fails there, by name.
"""

import ipywidgets
from ipywidgets.widgets import widget as widget_module
from ipywidgets.widgets.widget_link import DirectionalLink, Link


def set_front_end(widget: ipywidgets.Widget, script: str, style: str) -> None:
    """Replace an anywidget's script and CSS. Its front end reloads them, as in hot reloading."""
    widget._esm, widget._css = script, style


def close_model(widget: ipywidgets.Widget) -> None:
    """Close a widget's model in the browser, in such a way that `widget.open()` undoes it."""
    ipywidgets.Widget.close(widget)
    # ipywidgets 8 hides this method on a widget that it closes, so that it cannot be displayed.
    vars(widget).pop("_repr_mimebundle_", None)


def open_widgets() -> list[ipywidgets.Widget]:
    """Every widget in this kernel whose model is open, ours or not."""
    registry = getattr(widget_module, "_instances", None)
    # ipywidgets 7 keeps them on the class.
    return list((ipywidgets.Widget.widgets if registry is None else registry).values())


def is_set_by_jslink(widget: ipywidgets.Widget, name: str) -> bool:
    """Whether a `jslink` or a `jsdlink` sets this trait of this widget in the browser."""
    return any(
        link.target == (widget, name)
        or (link.source == (widget, name) and not isinstance(link, DirectionalLink))
        for link in open_widgets()
        if isinstance(link, Link)
    )
