"""Holds the English that players read to a record of it, in the folder `english`.

After a deliberate change of wording, run the test with OSMOSIS_RECORD=1, and read the difference.
"""

import hashlib
import os
import re
from pathlib import Path

RECORDS = Path(__file__).with_name("english")
CARD_OR_NUMBER = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]|\d+")


def assert_english_is_as_recorded(name, texts):
    """The record has a checksum of all the texts in order, and one example of each form of text."""
    texts = [str(text) for text in texts]
    examples = {}
    for text in texts:
        for sentence in re.split(r"(?<=[.!?]) |\n", text):
            examples.setdefault(CARD_OR_NUMBER.sub("#", sentence), sentence.rstrip())
    checksum = hashlib.sha256("\0".join(texts).encode()).hexdigest()
    lines = [*sorted(filter(None, examples.values())), f"{len(texts)} texts: {checksum}"]
    path = RECORDS / f"{name}.txt"
    if os.environ.get("OSMOSIS_RECORD"):
        path.write_text("\n".join(lines) + "\n", "utf-8")
    assert lines == path.read_text("utf-8").splitlines()
