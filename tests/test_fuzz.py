"""A short, seeded run of the fuzzer."""

import pytest

from tests import fuzz

ROUNDS = {
    fuzz.moves: 1500,
    fuzz.positions: 150,
    fuzz.records: 1500,
    fuzz.journals: 60,
    fuzz.messages: 12,
}


@pytest.mark.parametrize("reader", fuzz.READERS, ids=lambda reader: reader.__name__)
def test_damaged_input_succeeds_or_gets_one_of_our_errors(reader):
    for seed in range(ROUNDS[reader]):
        fuzz.run(reader, seed)
