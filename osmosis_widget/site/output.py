"""Puts a built site in its folder, and touches nothing there that a build did not make."""

import shutil
from contextlib import suppress
from pathlib import Path

from .steps import SiteError

#: Lists the files that a build made, and so the only ones that the next may replace or remove.
MANIFEST = ".site-files"


def replace_site(built: Path, output: Path) -> None:
    """Copy a built site to `output`, in place of what the last build put there."""
    manifest = output / MANIFEST
    old, new = built_files(output), files_in(built)
    in_the_way = [name for name in new - old if (output / name).exists()]
    folders = {parent.as_posix() for name in new for parent in Path(name).parents}
    in_the_way += [name for name in folders - old if (output / name).is_file()]
    in_the_way = [name for name in in_the_way if not differs_only_in_case(name, old, output)]
    if in_the_way:
        raise SiteError(
            f"{output / min(in_the_way)} is in the way, and no build made it. "
            "Move it, or choose another --output."
        )
    output.mkdir(parents=True, exist_ok=True)
    # Both are listed meanwhile, so that the next build can take over from an interrupted one.
    write_names(manifest, old | new)
    # Only what is really in the folder is removed, whatever a damaged list may name.
    present = {name.casefold() for name in files_in(output)}
    for name in old - new:
        if name.casefold() not in present:
            continue
        (output / name).unlink(missing_ok=True)
        with suppress(OSError):  # A folder that still holds something stays.
            for parent in Path(name).parents[:-1]:
                (output / parent).rmdir()
    for name in new:
        (output / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(built / name, output / name)
    write_names(manifest, new)
    (output / ".nojekyll").touch()  # Or GitHub Pages would rewrite some files and hide others.


def differs_only_in_case(name: str, old: set[str], output: Path) -> bool:
    """Whether this is an old build's file under another spelling, on a disk that ignores case."""
    spellings = (output / other for other in old if other.casefold() == name.casefold())
    return any(other.exists() and other.samefile(output / name) for other in spellings)


def built_files(output: Path) -> set[str]:
    """The paths of the files that the last build put in this folder."""
    manifest = output / MANIFEST
    return set(manifest.read_text("utf-8").splitlines()) if manifest.exists() else set()


def files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def write_names(manifest: Path, names: set[str]) -> None:
    manifest.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
