"""Plays one tournament entry. `tournament` runs this module as a process of its own.

The first file on the command line has the notebook's code, the player's name and the seeds. The
Result, or the cause of a failure, is written to the second.
"""

import pickle
import sys
from pathlib import Path

from ..analysis.simulation import simulate
from .problems import cause_of
from .pupil_code import is_about_python, load_player

#: The Python in which pupils write on the class site.
_SITE_PYTHON = (3, 14)


def explain(error: BaseException) -> str:
    """The cause of a failure, with a warning if the code may be right for the pupil's Python."""
    is_our_python_new = sys.version_info >= _SITE_PYTHON
    if not is_about_python(error.__cause__ or error) or (
        is_our_python_new and isinstance(error, SyntaxError)
    ):
        return cause_of(error)
    here, site = ("{}.{}".format(*version) for version in (sys.version_info, _SITE_PYTHON))
    return (
        f"This computer's Python {here} could not run it. It may be right for the pupil's, if that "
        f"is newer (the site has {site}) or has other libraries. {cause_of(error)}"
    )


def main() -> None:
    task_file, outcome_file = map(Path, sys.argv[1:])
    sources, name, seeds = pickle.loads(task_file.read_bytes())
    try:
        outcome: object = simulate(load_player(sources, name), seeds, progress=False, name=name)
    except (Exception, SystemExit) as error:
        outcome = explain(error)
    outcome_file.write_bytes(pickle.dumps(outcome))


if __name__ == "__main__":
    main()
