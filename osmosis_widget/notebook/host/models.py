"""Closing a widget's model in the browser, in a way that lets it be opened again."""

import sys
from collections.abc import Iterator

import ipywidgets
from ipywidgets.widgets import widget as widget_module
from ipywidgets.widgets.widget_link import DirectionalLink, Link


def is_marimo() -> bool:
    marimo = sys.modules.get("marimo")
    return marimo is not None and bool(marimo.running_in_notebook())


def close_model(widget: ipywidgets.Widget) -> None:
    """`widget.open()` undoes this."""
    ipywidgets.Widget.close(widget)
    # ipywidgets takes a closed widget to be past showing.
    vars(widget).pop("_repr_mimebundle_", None)


def open_widgets() -> list[ipywidgets.Widget]:
    # ipywidgets 7 keeps them on the class.
    return list((vars(widget_module).get("_instances") or ipywidgets.Widget.widgets).values())


def is_jslinked(widget: ipywidgets.Widget, name: str) -> bool:
    """Whether a `jslink` or `jsdlink` sets this trait in the browser."""
    return any(
        link.target == (widget, name)
        or (link.source == (widget, name) and not isinstance(link, DirectionalLink))
        for link in open_widgets()
        if isinstance(link, Link)
    )


def held_by_models() -> Iterator[ipywidgets.Widget]:
    """The widgets that a box or a link in the browser refers to, and would miss."""
    for holder in open_widgets():
        for value in (getattr(holder, key) for key in holder.keys):
            items = value if isinstance(value, tuple | list) else [value]
            yield from (item for item in items if isinstance(item, ipywidgets.Widget))
