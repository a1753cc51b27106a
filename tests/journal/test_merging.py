"""How facts add up to games, on plain lines with no widget and no file."""

import itertools
import json
import random
from pathlib import Path

import pytest

from osmosis_widget import RecordError
from osmosis_widget.journal import JoinedJournal, is_journal
from osmosis_widget.journal.contents import Contents
from osmosis_widget.journal.facts import HEADER, count_moves, line_of
from osmosis_widget.journal.problems import problems_in
from osmosis_widget.journal.reading import facts_in, read_journal

DATA = Path(__file__).with_name("data")
FORMAT_1, FORMAT_2 = ((DATA / f"journal-format-{n}.jsonl").read_bytes() for n in (1, 2))


def checkpoint(letter, moves, stamp, after=None, **fields):
    """A checkpoint of one attempt at seed 1, where a draw turns up the playable K♠."""
    usual = {"fact": "game", "id": letter * 8, "after": after and after * 8, "game": "attempt1"}
    usual |= {"when": "2026-01-01T00:00:00Z", "seed": "1", "rules": "classic", "score": 1}
    usual |= {"outcome": "unfinished", "time": 0, "begun": 1, "played": stamp, "changed": stamp}
    return line_of(usual | {"at": count_moves(moves), "moves": moves} | fields)


def update(letter, number, change, seconds=0):
    return line_of([letter * 8, number, change, seconds])


def resumed(first, second, moves, more, stamp, after, step):
    """The two checkpoints with which another table goes on from `moves` to `more`."""
    return [
        checkpoint(first, moves, stamp, after, step=step),
        checkpoint(second, more, stamp + 1, first),
    ]


def contents_of(lines):
    facts, damage, _ = read_journal("\n".join([HEADER, *lines, ""]))
    assert not damage
    return Contents().with_facts(facts)


def rows(*lines):
    """The records that the lines give in many orders, with repeats, and added one at a time."""
    expected = contents_of(lines).rows
    for order in itertools.islice(itertools.permutations(lines), 120):
        assert contents_of(order).rows == expected
    assert contents_of(lines[::-1] * 2).rows == expected
    one_by_one = Contents()
    for line in lines:
        one_by_one = one_by_one.with_facts(facts_in([line]))
    assert one_by_one.rows == expected
    return expected


def moves(*lines):
    return [record.moves for record in rows(*lines)]


START = checkpoint("a", "d", 1)
OLD_GAME = {"game": "003910dae2", "when": "2026-01-01T00:00:00Z", "seed": "1", "rules": "classic"}
OLD_GAME |= {"outcome": "unfinished", "score": 1, "time": 0, "help": "", "at": 1, "moves": "d"}


def test_updates_play_moves_and_move_the_cursor():
    (row,) = rows(START, update("a", 1, "KS d", 5), update("a", 2, 1, 9))
    assert (row.moves, row.cursor, row.seconds) == ("d KS d", 1, 9)


def test_of_two_updates_with_one_number_the_same_one_counts_in_any_order():
    assert moves(START, update("a", 1, "KS"), update("a", 1, "d")) == ["dd"]
    respaced = json.dumps(["a" * 8, 1, "d", 0])
    assert moves(START, update("a", 1, "KS"), respaced) == ["dd"]


def test_of_two_checkpoints_with_one_id_the_same_one_counts_in_any_order():
    assert len(rows(checkpoint("a", "d KS", 1), checkpoint("a", "dd", 1))) == 1


@pytest.mark.parametrize(
    "second",
    [
        update("a", 3, "d"),
        update("a", 2, "2C"),
        update("a", 2, 9),
        update("a", 2, "x"),
        '["aaaaaaaa",2]',
    ],
    ids=["gap", "illegal", "no such move", "no move", "too short"],
)
def test_updates_stop_at_the_first_that_is_missing_or_does_not_fit(second):
    contents = contents_of([START, update("a", 1, "d"), second])
    assert [record.moves for record in contents.rows] == ["dd"]
    assert "stops at move 2" in problems_in(contents, {})[0]


@pytest.mark.parametrize(
    "line",
    [
        "[]",
        "[[]]",
        '["aaaaaaaa","2","d",0]',
        '["aaaaaaaa",2,null,0]',
        "[1,2,3,4] 5",
    ],
)
def test_a_line_that_only_looks_like_an_update_is_skipped_and_reported_wherever_it_stands(line):
    for lines in itertools.permutations([START, update("a", 1, "d"), line]):
        facts, damage, _ = read_journal("\n".join([HEADER, *lines, ""]))
        contents = Contents().with_facts(facts)
        assert (contents.rows[0].moves, len(problems_in(contents, damage))) == ("dd", 1)


def test_updates_without_their_checkpoint_and_a_current_game_that_is_illegal_are_reported():
    current = line_of({"fact": "current", "stamp": 2, "game": "attempt1"})
    problems = problems_in(
        contents_of([update("z", 1, "d"), checkpoint("a", "2C", 1), current]), {}
    )
    assert "their game is missing" in problems[0] and "not legal" in problems[1]


def test_a_later_checkpoint_replaces_an_earlier_one_and_its_updates():
    assert moves(START, update("a", 1, "KS"), checkpoint("b", "ddd", 2, "a")) == ["ddd"]


def test_a_resumed_game_is_one_row_even_if_its_moves_were_corrected():
    later = resumed("b", "c", "dd", "d KS", 2, after="a", step=1)
    assert moves(START, update("a", 1, "d"), *later) == ["d KS"]


def test_a_copy_that_another_includes_is_merged_with_its_help_and_its_time():
    helped = checkpoint("x", "dd", 2, "a", help="hint", helped_from=2, time=70)
    (row,) = rows(START, helped, *resumed("b", "c", "d", "dddd", 3, after="a", step=0))
    assert (row.moves, row.notes.help, row.seconds) == ("dddd", ("hint",), 70)


FORKED = [START, update("a", 1, "d"), *resumed("b", "c", "d", "d KS", 2, after="a", step=0)]


def test_copies_that_went_on_differently_are_two_rows_that_share_their_first_moves():
    assert [(row.moves, row.notes.inherited) for row in rows(*FORKED)] == [
        ("dd", None),
        ("d KS", 1),
    ]


def test_playing_on_in_either_of_two_forked_rows_keeps_their_order():
    first = resumed("e", "f", "dd", "ddd", 10, after="a", step=1)
    second = resumed("g", "h", "d KS", "d KS d", 20, after="c", step=0)
    again = [checkpoint("i", "dddd", 30, "f")]
    assert moves(*FORKED, *first) == ["ddd", "d KS"]
    assert moves(*FORKED, *first, *second) == ["ddd", "d KS d"]
    assert moves(*FORKED, *first, *second, *again) == ["dddd", "d KS d"]


def test_checkpoints_that_follow_each_other_in_a_circle_do_not_hang_the_reader():
    circle = [checkpoint("a", "d", 1, "b"), checkpoint("b", "d", 2, "a")]
    assert len(rows(*circle, checkpoint("c", "dd", 3, "a"), checkpoint("e", "d KS", 4, "a"))) == 2


def test_a_damaged_update_of_format_1_is_reported_by_its_own_line():
    for wrong in ('["2C",2]', '["d"]', '["d",2'):
        text = "\n".join([line_of(OLD_GAME), '["KS",1]', '["d",1]', wrong, ""])
        facts, damage, _ = read_journal(text)
        assert (facts.checkpoints[0].moves, list(damage)) == ("d KS d", [4])


def test_a_whole_journal_reads_the_same_in_any_order():
    def all_of(contents):
        in_order = {
            kind: list(dict.fromkeys(fact.line for fact in facts))
            for kind, facts in contents.others.items()
        }
        return contents.rows, in_order, contents.tally, contents.current, contents.ratings

    lines, rng = FORMAT_2.decode().splitlines(), random.Random(0)
    expected = all_of(contents_of(lines))
    for _ in range(50):
        assert all_of(contents_of(rng.sample(lines * 2, len(lines) * 2))) == expected


def test_files_of_either_format_and_any_encoding_join_and_a_second_copy_adds_nothing():
    older = b"".join(FORMAT_1.splitlines(keepends=True)[:7])
    files = {
        "a": FORMAT_2.decode().encode("utf-16"),
        "b": FORMAT_1.rstrip(),
        "c": FORMAT_2,
        "d": older,
    }
    joined, first, second = (
        JoinedJournal(each) for each in (files, {"": FORMAT_1}, {"": FORMAT_2})
    )
    assert (joined.games, joined.problems) == (first.games + second.games, [])
    assert (len(joined.lessons), len(joined.answers)) == (2, 1)
    # Seed 5367 was won in both, and seed 8 was lost and then won.
    assert (joined.games_finished, joined.games_won) == (3, 2)
    assert first.record_ids < joined.record_ids and first.record_ids.isdisjoint(second.record_ids)
    assert all(map(is_journal, files.values())) and not is_journal(b'{"cells": []}')
    with pytest.raises(RecordError, match="notes: It is not an Osmosis journal"):
        JoinedJournal(files | {"notes": b"Dear diary"})
