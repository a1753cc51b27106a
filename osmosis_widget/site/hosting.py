"""Keeps git and IIS from silently dropping files of a built site."""

import re
import shutil
from mimetypes import MimeTypes
from pathlib import Path
from xml.sax.saxutils import quoteattr

from .git import ignored_in
from .output import MANIFEST, built_files, files_in

_IGNORE_NOTHING = (
    "# The site needs these, even if a .gitignore further up has a line like build/.\n"
)
_FINGERPRINT = re.compile(r"-[0-9a-f]{12}$")
#: The types on which browsers insist. They take any other file as it comes.
TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
_ANY_FILE = "application/octet-stream"
_WEB_CONFIG = """\
<?xml version="1.0" encoding="UTF-8"?>
<!-- IIS serves only the kinds of file that it is told of. Other hosts ignore this. -->
<configuration>
  <system.webServer>
    <staticContent>
{}    </staticContent>
  </system.webServer>
</configuration>
"""


def add_web_config(site: Path, output: Path) -> list[str]:
    """Tell IIS of each kind of file on the site, or warn that `output` has somebody's own list."""
    if (output / "web.config").exists() and "web.config" not in built_files(output):
        return ["Your own web.config is kept. On IIS, it must give every file of the site a type."]
    entries = []
    # To IIS, "." stands for a name with no extension.
    for extension in sorted({Path(name).suffix.lower() or "." for name in files_in(site)}):
        known = TYPES.get(extension) or MimeTypes().guess_type(f"file{extension}")[0]
        attribute = f"fileExtension={quoteattr(extension)}"
        # IIS refuses the whole site if a kind that it already knows is added again.
        entries.append(f"      <remove {attribute} />\n")
        entries.append(f'      <mimeMap {attribute} mimeType="{known or _ANY_FILE}" />\n')
    (site / "web.config").write_text(_WEB_CONFIG.format("".join(entries)), "utf-8")
    return []


def prepare_for_hosting(output: Path) -> list[str]:
    """Write a .gitignore that keeps the site whole, or warn that the one in place does not."""
    names = sorted(built_files(output))
    rules = output / ".gitignore"
    if not rules.exists():
        folders = {name.partition("/")[0] for name in names if "/" in name}
        # Any fingerprint will do, since the file must serve for later builds too.
        patterns = sorted(_FINGERPRINT.sub("-*", folder) for folder in folders)
        lines = [f"!/{pattern}/\n!/{pattern}/**\n" for pattern in patterns]
        lines += [f"!/{name}\n" for name in (*names, ".nojekyll", MANIFEST) if "/" not in name]
        rules.write_text(_IGNORE_NOTHING + "".join(lines), "utf-8")
    ignored = shutil.which("git") and ignored_in(output, names, top=output)
    if not ignored:
        return []
    return [
        f"git ignores {len(ignored)} of the site's files, such as {min(ignored)}, so a site that "
        "is committed will not work. Change your .gitignore, or use `git add --force`."
    ]
