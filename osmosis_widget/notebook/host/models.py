"""Closing a widget's model in the browser, in a way that lets it be opened again."""

import sys
from collections.abc import Iterator

import ipywidgets
from ipywidgets.widgets import widget as widget_module


def is_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return marimo is not None and bool(marimo.running_in_notebook())


def close_model(widget: ipywidgets.Widget) -> None:
    """`widget.open()` undoes this."""
    ipywidgets.Widget.close(widget)
    # ipywidgets takes a closed widget to be past showing.
    vars(widget).pop("_repr_mimebundle_", None)


def held_by_models() -> Iterator[ipywidgets.Widget]:
    """The widgets that a box or a link in the browser refers to, and would miss."""
    # ipywidgets 7 keeps them on the class.
    open_widgets = vars(widget_module).get("_instances") or ipywidgets.Widget.widgets
    for holder in list(open_widgets.values()):
        for value in (getattr(holder, key) for key in holder.keys):
            items = value if isinstance(value, tuple | list) else [value]
            yield from (item for item in items if isinstance(item, ipywidgets.Widget))
