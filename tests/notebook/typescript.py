"""Writes the snapshot's types out as TypeScript. Run `python -m tests.notebook.typescript`."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from osmosis_widget.notebook import snapshot_types

TARGET = Path(__file__).parents[2] / "js/src/snapshot_types.ts"
HEADING = """\
// Made by `python -m tests.notebook.typescript`. Do not edit it: the source, which explains each
// field, is osmosis_widget/notebook/snapshot_types.py.

/** Python's None arrives as null, but in JupyterLite as undefined. */
export type None = null | undefined;
"""
#: The parts from which Python builds a snapshot.
ONLY_IN_PYTHON = {"_PassText", "Board", "OwnParts"}
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "None",
    object: "unknown",
}


def type_text(kind):
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin in (Union, UnionType):
        return " | ".join(map(type_text, arguments))
    if origin is dict:
        return f"Record<{type_text(arguments[0])}, {type_text(arguments[1])}>"
    if origin is list:
        is_union = get_origin(arguments[0]) in (Literal, Union, UnionType)
        return f"({type_text(arguments[0])})[]" if is_union else f"{type_text(arguments[0])}[]"
    return kind.__name__ if is_typeddict(kind) else PLAIN[kind]


def interface_text(shape):
    fields = "".join(
        f"  {name}{'?' if name in shape.__optional_keys__ else ''}: {type_text(kind)};\n"
        for name, kind in get_type_hints(shape).items()
    )
    return f"export interface {shape.__name__} {{\n{fields}}}\n"


def typescript():
    shapes = [each for name, each in vars(snapshot_types).items() if name not in ONLY_IN_PYTHON]
    return "\n".join([HEADING, *map(interface_text, filter(is_typeddict, shapes))])


if __name__ == "__main__":
    TARGET.write_text(typescript(), "utf-8", newline="\n")
