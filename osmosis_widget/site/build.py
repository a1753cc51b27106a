"""The command: python3 run.py site [folder] [options]."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .contents import choose_contents
from .front_page import add_front_page
from .hosting import prepare_for_hosting
from .languages import SiteLanguages, choose_languages
from .lite import build_jupyterlite
from .output import replace_site
from .serving import serve
from .steps import PROJECT, SiteError


def parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python3 run.py site", description="Build a static site with the game and the notebooks."
    )
    add = parser.add_argument
    add("folder", nargs="?", type=Path, help="your own notebooks, in place of the examples")
    add("--output", type=Path, default=PROJECT / "_site", help="where to build it (default: _site)")
    add("--self-contained", action="store_true", help="include Pyodide (needs npm; no pandas)")
    add(
        "--language",
        metavar="CODE",
        help="start in en, es, fr, de or a .po file's language (default: each visitor's own)",
    )
    add(
        "--translation",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="offer the language in this .po file too; may be repeated",
    )
    add("--serve", action="store_true", help="then serve it on 127.0.0.1")
    add("--port", type=int, default=8000, help="the port for --serve (default: 8000)")
    options = parser.parse_args(arguments)
    if not 0 <= options.port <= 65535:
        parser.error(f"there is no port {options.port}")
    return options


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
        replace_site(site, output)
    for warning in contents.warnings + prepare_for_hosting(output):
        print("Warning:", warning)


def main(arguments: list[str]) -> None:
    options = parse(arguments)
    output = options.output.resolve()
    try:
        languages = choose_languages(options.language, options.translation)
        make_site(options.folder, output, languages, self_contained=options.self_contained)
        print(f"Built {output}. Copy it to any static host, and share its address.")
        if options.serve:
            serve(output, options.port)
    except (SiteError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped before the site was finished.")


if __name__ == "__main__":
    main(sys.argv[1:])
