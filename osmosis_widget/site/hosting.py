"""Keeps git and GitHub Pages from silently dropping files of a built site."""

import shutil
from pathlib import Path

from .git import ignored_in, repository_of
from .output import MANIFEST, built_files

_IGNORE_NOTHING = (
    "# The site needs these, even if a .gitignore further up has a line like build/.\n"
)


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
    if not at_risk:
        return None
    return (
        f"GitHub Pages would drop or rewrite {at_risk[0]}, if this site is a subfolder of what it "
        "publishes. Put an empty file named .nojekyll at the top of what it publishes."
    )


def is_changed_by_jekyll(name: str) -> bool:
    hidden = any(part.startswith(("_", "~")) or part.endswith("~") for part in name.split("/"))
    return hidden or name.lower().endswith((".md", ".markdown"))
