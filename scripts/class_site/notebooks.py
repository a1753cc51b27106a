"""What the build needs to know about a notebook: its title, its version and what it imports."""

import hashlib
import json
import re
from pathlib import Path
from typing import NamedTuple

_HEADING = re.compile(r"^ {0,3}#{1,6}[ \t]+(\S.*)|^(\S.*)\n=+[ \t]*$", re.MULTILINE)
_FENCED_CODE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import|import[ \t]+([\w., ]+))", re.M)


class Notebook(NamedTuple):
    title: str
    #: Changes when the text of a cell does, and not when the notebook has only been run again.
    edition: str
    #: The top-level modules that its code imports.
    imports: frozenset[str]


def read_notebook(file: Path) -> Notebook | None:
    """None if the file is damaged, or in a format older than Jupyter's current one."""
    try:
        notebook = json.loads(file.read_bytes())
        cells = [(cell["cell_type"], "".join(cell["source"])) for cell in notebook["cells"]]
        given_title = notebook["metadata"].get("title")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None
    text, code = (
        "\n\n".join(source for kind, source in cells if kind == wanted)
        for wanted in ("markdown", "code")
    )
    title = given_title if isinstance(given_title, str) else ""
    return Notebook(
        title=title.strip() or first_heading(text) or file.stem,
        edition=hashlib.sha256(json.dumps(cells).encode()).hexdigest()[:16],
        imports=imported_modules(code),
    )


def first_heading(markdown: str) -> str:
    found = _HEADING.search(_FENCED_CODE.sub("", markdown.replace("\r\n", "\n")))
    return re.sub(r" #+$", "", (found[1] or found[2]).strip()) if found else ""


def imported_modules(code: str) -> frozenset[str]:
    """Found by pattern, because a cell with a magic in it is not Python that can be parsed."""
    clauses = ",".join(first or others for first, others in _IMPORT.findall(code))
    return frozenset(re.findall(r"(?:^|,) *(\w+)", clauses))
