"""Reads the command line, and runs `play`, `examples` or `site`."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from .. import __version__
from ..site.steps import SiteError
from .examples import copy_examples
from .extras import require_extra
from .play import open_game

OWN_FOLDER = "~/Osmosis"


def main(arguments: list[str] | None = None) -> None:
    parser = make_parser()
    options, others = parser.parse_known_args(arguments)
    if others and options.command != "play":
        parser.error(f"unrecognized arguments: {' '.join(others)}")
    try:
        if options.command == "play":
            play(options.folder, others)
        elif options.command == "examples":
            examples(options.folder)
        elif options.command == "site":
            site(options)
        else:
            parser.print_help()
    except (SiteError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit("Stopped before it was finished.")


def make_parser() -> ArgumentParser:
    parser = ArgumentParser("osmosis-widget", description="Play and teach Osmosis solitaire.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands")

    add = commands.add_parser(
        "play",
        help="open a game in your browser",
        description="Open a game in Jupyter, beside the lessons and the other example notebooks.",
        epilog="Other arguments go to Jupyter, such as --port=9000 or --no-browser. "
        "--help-all lists them.",
        allow_abbrev=False,
    ).add_argument
    add(
        "--folder",
        type=full_path,
        default=OWN_FOLDER,
        help=f"where your notebooks and your journal are kept (default: {OWN_FOLDER})",
    )

    add = commands.add_parser(
        "examples",
        help="copy the example notebooks to a folder",
        description="Copy the example notebooks to a folder. Earlier copies are brought up to "
        "date, but one that you have changed is never overwritten.",
    ).add_argument
    add("folder", nargs="?", type=full_path, default=OWN_FOLDER, help=f"default: {OWN_FOLDER}")

    add = commands.add_parser(
        "site",
        help="build a site for a class",
        description="Build a static site on which the game, the lessons and your notebooks run in "
        "each visitor's browser. Journals are never published.",
    ).add_argument
    add("folder", nargs="?", type=full_path, help="your own notebooks, in place of the examples")
    add("--output", type=full_path, default="_site", help="where to build it (default: _site)")
    add("--self-contained", action="store_true", help="include Pyodide (needs npm; no pandas)")
    add("--serve", action="store_true", help="then serve it on 127.0.0.1")
    add("--port", type=port, default=8000, help="the port for --serve (default: 8000)")
    add(
        "--language",
        metavar="CODE",
        help="start in en, es, fr, de or a .po file's language (default: each visitor's own)",
    )
    add(
        "--translation",
        metavar="FILE",
        type=full_path,
        action="append",
        default=[],
        help="offer the language in this .po file too; may be repeated",
    )
    return parser


def full_path(text: str) -> Path:
    # Windows' shells leave "~" as it is, and so does any shell in "--folder=~/cards".
    return Path(os.path.expanduser(text)).resolve()  # noqa: PTH111  (Path's own refuses "~draft".)


def port(text: str) -> int:
    if not 0 <= int(text) <= 65535:
        raise ArgumentTypeError(f"there is no port {text}")
    return int(text)


def examples(folder: Path) -> None:
    changed = copy_examples(folder)
    print(f"Your notebooks and your journal are kept in {folder}")
    for name in changed:
        print(f"Your own {name} is left as it is. Rename it to get this release's too.")
    sys.stdout.flush()


def play(folder: Path, for_jupyter: list[str]) -> None:
    require_extra("play")
    examples(folder)
    open_game(folder, for_jupyter)


def site(options: Namespace) -> None:
    require_extra("site")
    from ..site.build import make_site
    from ..site.languages import choose_languages
    from ..site.serving import serve

    languages = choose_languages(options.language, options.translation)
    make_site(options.folder, options.output, languages, self_contained=options.self_contained)
    if options.serve:
        serve(options.output, options.port)
