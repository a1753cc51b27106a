"""Builds the project's distributions as `python -m build` would, and installs the wheel."""

import subprocess
import sys
import tarfile
import venv
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def build_distributions(project, folder):
    """The sdist, and the wheel that is built from it."""
    (sdist,) = SdistBuilder(str(project)).build(directory=str(folder))
    with tarfile.open(sdist) as archive:
        archive.extractall(folder / "source", filter="data")
    (source,) = (folder / "source").iterdir()
    (wheel,) = WheelBuilder(str(source)).build(directory=str(folder), versions=["standard"])
    return Path(sdist), Path(wheel)


def programs_in(environment):
    return environment / ("Scripts" if sys.platform == "win32" else "bin")


def install_wheel(environment, extra):
    """Makes a new environment that holds nothing but the wheel and what it asks for."""
    venv.create(environment, symlinks=sys.platform != "win32")
    _, wheel = build_distributions(ROOT, environment / "dist")
    pip = [sys.executable, "-m", "pip", f"--python={environment}"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", f"{wheel}[{extra}]"], check=True)
