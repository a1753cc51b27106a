"""The steps of a build, in order."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .caching import keep_pages_current
from .contents import choose_contents
from .front_page import add_front_page
from .hosting import add_web_config, check_git_keeps
from .languages import SiteLanguages
from .lite import build_jupyterlite
from .output import replace_site
from .steps import SiteError

_ON_GITHUB_PAGES = (
    "GitHub Pages hides names that begin with _, such as _site, unless a file named .nojekyll is "
    "at the top of what it publishes. If the site goes in a subfolder, put an empty one there."
)


def make_site(
    folder: Path | None, output: Path, languages: SiteLanguages, *, self_contained: bool
) -> None:
    """Build the site from a folder of notebooks, or from the examples, and say what is on it."""
    if output.exists() and not output.is_dir():
        raise SiteError(f"{output} is not a folder.")
    contents = choose_contents(folder, output, self_contained=self_contained)
    print("Building a site with these files:", *contents.files, sep="\n  ")
    if contents.left_out:
        reasons = (f"{name} ({reason})" for name, reason in sorted(contents.left_out.items()))
        print("Left out:", *reasons, sep="\n  ")
    sys.stdout.flush()
    with TemporaryDirectory() as work:
        site = build_jupyterlite(contents, Path(work), self_contained=self_contained)
        add_front_page(site, contents.notebooks, languages, self_contained=self_contained)
        keep_pages_current(site, contents.notebooks)
        warnings = contents.warnings + add_web_config(site, output)
        replace_site(site, output)
    for warning in warnings + check_git_keeps(output):
        print("Warning:", warning)
    print(f"Built {output}. Copy what is in it to any static host, and share the address.")
    print(_ON_GITHUB_PAGES)
    if self_contained:
        print("A self-contained site has no pandas, numpy or matplotlib for a notebook to import.")
