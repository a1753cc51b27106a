"""Works out which hand-ins belong to which pupil, from the names of folders, zips and files."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..engine.errors import OsmosisError
from ..engine.formats.files import FilePath
from .items import Item, open_hand_ins
from .limits import MOST_BYTES, MOST_CLASS_BYTES, MOST_HAND_INS, size_text
from .problems import cause_of

#: How many folders may be wrapped round a class, and how often it may be split into groups.
_MOST_WRAPPERS, _MOST_SPLITS = 5, 2
_LONGEST_NAME = 255

_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission")
_MY_WORK = re.compile(r"(.+) - my-work\b")
#: What a browser, a file manager or the site adds to the name of a second copy.
COPY_MARK = re.compile(
    r" ?\((?:(?P<number>\d{1,4})|(?P<kept>my copy[ \d]*|other version))\)| - Copy"
)
_ENDINGS = re.compile(
    rf"(?:\.(?:ipynb|jsonl?|txt|zip|pdf|docx|html|py|png|jpe?g)|{COPY_MARK.pattern})+$",
    re.IGNORECASE,
)
#: The names that everybody's files have, at either end of a longer one.
_USUAL = r"(?:(?:class-|my-)?journal|class|learn|play|my-work|untitled)"
_USUAL_PART = re.compile(rf"(?:^|[ _-]+){_USUAL}$|^{_USUAL} - ", re.IGNORECASE)


class Pupil(NamedTuple):
    name: str
    items: list[Item]
    #: False for files that only have the names that everybody's files have.
    is_named: bool = True


class _Label(NamedTuple):
    """Whose an item is, as far as its own name tells."""

    name: str
    #: Whether Moodle or the site wrote the name, so that it is surely a person's.
    is_personal: bool = False
    moodle_id: str = ""


def pupils_in(hand_ins: FilePath) -> list[Pupil]:
    """Every pupil, by name. Raises OsmosisError if the folder or zip itself cannot be used."""
    root = open_hand_ins(hand_ins)
    try:
        items = _within_limits(root.children())
    except (OSError, OsmosisError) as error:
        raise OsmosisError(f"{root.name}: {cause_of(error)}") from None
    own = _label_of(root)
    if own.moodle_id or _MY_WORK.match(root.name):
        return [Pupil(own.name, items)]
    found: dict[tuple[str, ...], Pupil] = {}
    for group in _groups(root, items, _MOST_SPLITS):
        for key, pupil in _owners(group):
            found.setdefault(key, pupil._replace(items=[])).items.extend(pupil.items)
    pupils = list(found.values())
    if len(pupils) == 1 and not pupils[0].is_named:
        return [Pupil(own.name or root.name, pupils[0].items)]
    return sorted(_with_namesakes_apart(pupils), key=lambda pupil: _folded(pupil.name))


def _groups(parent: Item, items: list[Item], splits: int) -> Iterator[list[Item]]:
    """Lists of items that are each one pupil's. An item that holds a whole class is opened."""
    personal = []
    # A download is still alone beside its own unzipped copy, or beside a list of grades.
    is_alone = len({_label_of(item).name for item in items if _looks_like_work(item)}) == 1
    for item in items:
        inner = _unwrapped(item) if splits else []
        if inner and (_names_several(item, inner) or (is_alone and _wraps(parent, item, inner))):
            yield from _groups(item, inner, splits - 1)
        else:
            personal.append(item)
    yield personal


def _looks_like_work(item: Item) -> bool:
    return item.has_children or ".jsonl" in item.name or ".ipynb" in item.name


def _unwrapped(item: Item) -> list[Item]:
    """What a folder or zip holds, within any folders that hold only each other."""
    inner = [item]
    for _ in range(_MOST_WRAPPERS):
        if len(inner) != 1 or not inner[0].has_children or _label_of(inner[0]).is_personal:
            break
        try:
            inner = _within_limits(inner[0].children())
        except Exception:  # It stays one pupil's, and their row will give the cause.
            return []
    return [] if inner == [item] else inner


def _within_limits(items: list[Item]) -> list[Item]:
    """The items, unless they are in a zip and are too much for a class."""
    zipped = [item for item in items if item.zips]
    if len(zipped) > MOST_HAND_INS:
        raise OsmosisError(f"It holds more hand-ins than the limit of {MOST_HAND_INS:,}.")
    # One that is too large by itself costs only its own row.
    if sum(item.size for item in zipped if item.size <= MOST_BYTES) > MOST_CLASS_BYTES:
        raise OsmosisError(f"Unpacked, it is over the limit of {size_text(MOST_CLASS_BYTES)}.")
    return items


def _names_several(item: Item, inner: list[Item]) -> bool:
    """Whether Moodle or the site has named the contents after other people than the item."""
    if any(_MOODLE.match(each.name) for each in inner):
        return True
    # Notebooks are left out, since a pupil may well name theirs "week 1 - rules".
    labels = [
        _label_of(each) for each in inner if ".jsonl" in each.name or _MY_WORK.match(each.name)
    ]
    return _are_other_people({label.name for label in labels if label.is_personal}, item)


def _wraps(parent: Item, only: Item, inner: list[Item]) -> bool:
    """Whether the only item is a folder round the class, and not a class of one."""
    # Zipping a folder puts it inside a zip of the same name.
    if parent.is_zip and _label_of(parent).name == only.name:
        return True
    labelled = [(item, _label_of(item)) for item in inner]
    uses = Counter(label.name for _, label in labelled)
    names = {
        label.name
        for item, label in labelled
        if label.name and (item.has_children or label.is_personal or uses[label.name] > 1)
    }
    journals = {label.name for item, label in labelled if label.name and ".jsonl" in item.name}
    # One pupil may well have two, such as "home" and "school".
    return _are_other_people(names | journals if len(journals) > 2 else names, only)


def _are_other_people(names: set[str], folder: Item) -> bool:
    """Whether these are several names, and not the folder's own name as it was variously typed."""
    own = set(_folded(_label_of(folder).name).split())
    different = {_folded(name) for name in names}
    unlike = [name for name in different if own.isdisjoint(name.split())]
    return len(unlike) > max(1, len(different) / 2)


def _owners(group: list[Item]) -> Iterator[tuple[tuple[str, ...], Pupil]]:
    """Each item as a pupil, after a key that is the same for all of one pupil's items."""
    labels = [_label_of(item) for item in group]
    names = {_folded(label.name) for label in labels}
    folders = {_folded(item.name): item.name for item in group if item.is_folder}
    for item, label in zip(group, labels, strict=True):
        # A zip and the folder that it was unzipped to are one place.
        place = dict.fromkeys(part.removesuffix(".zip") for part in item.parts[:-1])
        name = label.name
        if label.moodle_id:
            yield (label.moodle_id, name), Pupil(name, [item])
        elif item.is_folder and not label.is_personal:
            yield (*place, item.name), Pupil(name, [item])
        elif not name:
            # The teacher's browser has numbered them, and it numbers each pupil's files alike.
            name = " ".join(["(no name)", *re.findall(r"\((\d+)\)", item.name)])
            yield (*place, name), Pupil(name, [item], is_named=False)
        else:
            # "pupil-1 - Week 1 - rules.ipynb" is pupil-1's, if there is such a pupil.
            if not item.has_children and _folded(shorter := name.partition(" - ")[0]) in names:
                name = shorter
            yield (*place, folders.get(_folded(name), _folded(name))), Pupil(name, [item])


def _label_of(item: Item) -> _Label:
    name = unicodedata.normalize("NFC", item.name[:_LONGEST_NAME])
    if moodle := _MOODLE.match(name):
        return _Label(moodle[1], True, moodle[2])
    if my_work := _MY_WORK.match(name):
        return _Label(my_work[1], True)
    if item.is_folder:
        return _Label(name)
    stem = _ENDINGS.sub("", name)
    if (shorter := _USUAL_PART.sub("", stem)) != stem:
        return _Label(shorter.strip(), " - " in stem)
    # The site's earlier Hand in put the pupil's name in front of each file's.
    if " - " in stem and not item.is_zip:
        return _Label(stem.rpartition(" - ")[0].strip(), True)
    return _Label(stem)


def _with_namesakes_apart(pupils: list[Pupil]) -> Iterator[Pupil]:
    """Two pupils with one name each get their Moodle number or their folder after it."""
    uses = Counter(pupil.name for pupil in pupils)
    for pupil in pupils:
        first = pupil.items[0]
        where = _label_of(first).moodle_id or first.path.rpartition("/")[0] or first.name
        yield pupil._replace(name=f"{pupil.name} ({where})") if uses[pupil.name] > 1 else pupil


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())
