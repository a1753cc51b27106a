"""What the build needs to know about a notebook: its title and its version."""

import hashlib
import html
import json
import re
from pathlib import Path
from typing import Any, NamedTuple, cast

import mistune

_parse_markdown = mistune.create_markdown(renderer=None)
_HTML_HEADING = re.compile(r"(?!<!--).*?<h[1-6]\b[^>]*>(.*?)</h", re.DOTALL | re.IGNORECASE)


class Notebook(NamedTuple):
    title: str
    #: Changes when the text of a cell does, and not when the notebook has only been run again.
    edition: str


def read_notebook(file: Path) -> Notebook | None:
    """None if the file is damaged, or in a format older than Jupyter's current one."""
    try:
        notebook = json.loads(file.read_bytes())
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
        given_title = notebook["metadata"].get("title")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    text = "\n\n".join(source for kind, source in cells if kind == "markdown")
    title = given_title if isinstance(given_title, str) else ""
    return Notebook(
        title=title.strip() or first_heading(text) or file.stem,
        edition=hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16],
    )


def first_heading(markdown: str) -> str:
    """As plain text, without the marks for emphasis, code and links."""
    for block in cast(list[dict[str, Any]], _parse_markdown(markdown)):
        if block["type"] == "heading":
            return html.unescape(_text_of(block)).strip()
        if block["type"] == "block_html" and (found := _HTML_HEADING.match(block["raw"])):
            return html.unescape(re.sub("<.*?>", "", found[1])).strip()
    return ""


def _text_of(token: dict[str, Any]) -> str:
    if "children" in token:
        return "".join(map(_text_of, token["children"]))
    return str(token.get("raw", " "))
