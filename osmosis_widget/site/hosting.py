"""Keeps git and IIS from silently dropping files of a built site."""

import shutil
from mimetypes import MimeTypes
from pathlib import Path
from xml.sax.saxutils import quoteattr

from .git import ignored_in
from .output import built_files, files_in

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


def check_git_keeps(output: Path) -> list[str]:
    """A warning if git would leave some of the site's files out of a commit."""
    ignored = shutil.which("git") and ignored_in(output, sorted(built_files(output)), top=output)
    if not ignored:
        return []
    return [
        f"git ignores {len(ignored)} of the site's files, such as {min(ignored)}, so a site that "
        "is committed will not work. Change your .gitignore, or use `git add --force`."
    ]
