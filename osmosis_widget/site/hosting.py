"""Keeps git, GitHub Pages and IIS from silently dropping files of a built site."""

import shutil
from mimetypes import MimeTypes
from pathlib import Path
from xml.sax.saxutils import quoteattr

from .git import ignored_in, is_ignored_whole, repository_of
from .output import MANIFEST, built_files, files_in

_IGNORE_NOTHING = (
    "# The site needs these, even if a .gitignore further up has a line like build/.\n"
)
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
    """Prevent what can be prevented from inside the site's folder, and return other warnings."""
    names = sorted(built_files(output))
    rules = output / ".gitignore"
    if not rules.exists():
        folders = sorted({name.partition("/")[0] for name in names if "/" in name})
        lines = [f"!/{folder}/\n!/{folder}/**\n" for folder in folders]
        lines += [f"!/{name}\n" for name in (*names, ".nojekyll", MANIFEST) if "/" not in name]
        rules.write_text(_IGNORE_NOTHING + "".join(lines), "utf-8")
    return list(filter(None, [git_warning(output, names), jekyll_warning(output, names)]))


def git_warning(output: Path, names: list[str]) -> str | None:
    ignored = shutil.which("git") and ignored_in(output, names, top=output)
    if not ignored:
        return None
    return (
        f"git ignores {len(ignored)} of the site's files, such as {min(ignored)}, so a site that "
        "is committed will not work. Change your .gitignore, or use `git add --force`."
    )


def jekyll_warning(output: Path, names: list[str]) -> str | None:
    """GitHub Pages runs Jekyll unless it finds .nojekyll at the top of what it publishes."""
    at_risk = [name for name in names if is_changed_by_jekyll(name)]
    if repository := repository_of(output):
        tops = [top for top in (repository, repository / "docs") if output.is_relative_to(top)]
        if any((top / ".nojekyll").exists() for top in tops):
            return None
        is_hidden = is_changed_by_jekyll(output.relative_to(repository).as_posix())
        if is_hidden and not (shutil.which("git") and is_ignored_whole(output)):
            at_risk = [f"the whole of {output.name}"]
    if not at_risk:
        return None
    return (
        f"GitHub Pages would drop or rewrite {at_risk[0]}, if this site is a subfolder of what it "
        "publishes. Put an empty file named .nojekyll at the top of what it publishes."
    )


def is_changed_by_jekyll(name: str) -> bool:
    hidden = any(part.startswith(("_", "~")) or part.endswith("~") for part in name.split("/"))
    return hidden or name.lower().endswith((".md", ".markdown"))
