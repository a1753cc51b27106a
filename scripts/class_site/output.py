"""Puts a built site in its folder, and touches nothing there that a build did not make."""

import shutil
from contextlib import suppress
from pathlib import Path

from .steps import SiteError

MANIFEST = ".site-files"


def replace_site(built: Path, output: Path) -> None:
    manifest = output / MANIFEST
    old = set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()
    new = files_in(built)
    in_the_way = [name for name in new - old if (output / name).exists()]
    folders = {parent.as_posix() for name in new for parent in Path(name).parents}
    in_the_way += [name for name in folders - old if (output / name).is_file()]
    if in_the_way:
        raise SiteError(
            f"{output / min(in_the_way)} is in the way, and no build made it. "
            "Move it, or choose another --output."
        )
    output.mkdir(parents=True, exist_ok=True)
    # Both are listed meanwhile, so that the next build can take over from an interrupted one.
    write_names(manifest, old | new)
    for name in (old - new) & files_in(output):
        (output / name).unlink()
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in Path(name).parents[:-1]:
                (output / parent).rmdir()
    for name in new:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, output / name)
    write_names(manifest, new)
    (output / ".nojekyll").touch()  # Or GitHub Pages would rewrite some files and hide others.


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def write_names(manifest: Path, names: set[str]) -> None:
    manifest.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
