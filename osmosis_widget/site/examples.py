"""The example notebooks that come with the package."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
#: A wheel has them inside the package, and a clone has them beside it.
EXAMPLES = PACKAGE / "examples" if (PACKAGE / "examples").is_dir() else PACKAGE.parent / "examples"
