"""How much is read of what is handed in. A small zip can unpack to any size."""

_MEGABYTE = 1_000_000

LARGEST_FILE = 50 * _MEGABYTE
#: How many zips may lie one inside another.
DEEPEST_ZIP = 4
#: For one pupil's zip, or their folder in the class's zip, with all that is nested in it.
MOST_FILES, MOST_BYTES = 1000, 100 * _MEGABYTE
#: For the zip of a whole class.
MOST_HAND_INS, MOST_CLASS_BYTES = 2000, 1000 * _MEGABYTE


def size_text(size: int) -> str:
    return f"{size // _MEGABYTE:,} MB"
