"""The sentences of My games and of a journal's notices, and a journal's bytes in any language."""

import contextlib
import json
import re
from pathlib import Path

from osmosis_widget import Journal, OsmosisWidget, Puzzles, Quiz, RecordError, Tutorial
from osmosis_widget.journal import damage_text, open_store
from osmosis_widget.notebook.my_games import _skill
from tests.language.pseudo import english_in, in_pseudo_language
from tests.language.record import assert_english_is_as_recorded
from tests.support import Browser, answer_quiz, eventually, greedy_game

DATA = Path(__file__).parents[1] / "journal/data"
FORMAT_1, FORMAT_2 = ((DATA / f"journal-format-{n}.jsonl").read_text("utf-8") for n in (1, 2))
#: A file's name is not translated, so it has no word in it.
NAME = "1"


def journal_with(folder, text):
    (folder / NAME).write_text(text, "utf-8")
    return folder / NAME


def my_games_texts(folder):
    yield Browser(OsmosisWidget()).ask("games")["games"]["note"]
    yield Browser(OsmosisWidget(journal=folder / "2")).ask("games")["games"]["note"]
    every_help = FORMAT_2.replace(
        '"help":"hint"', '"help":"hint undo check review show watch loaded"'
    )
    browser = Browser(OsmosisWidget(journal=journal_with(folder, every_help)))
    yield browser.ask("games")["games"]["note"]
    eventually(lambda: not browser.ask("games")["games"]["unscored"])
    shown = browser.ask("games")["games"]
    yield from shown["skill"].values()
    yield from (record[name] for record in shown["records"] for name in ("rules", "share"))
    yield from (game[name] for game in shown["games"] for name in ("rules", "given_up", "help"))
    yield browser.do("reopen", "0 missing")
    browser.do("new")
    yield browser.do("reopen", shown["games"][0]["id"])
    browser.do("rules", "draw-three")
    for given_up in ([], [0.1], [0.0, 0.2] * 20):
        yield from _skill(browser.widget.game.rules, given_up).values()

    (folder / NAME).unlink()
    Journal(folder / NAME)
    yield browser.refresh()["notice"]
    (folder / NAME).write_text("Dear diary\n")
    browser.widget._store.writer.flush()
    yield browser.refresh()["notice"]
    OsmosisWidget(browser.widget.game, journal=folder / "2")
    yield browser.refresh()["notice"]


def damage_texts(folder):
    for text in (
        f"{FORMAT_2}?\n",
        f"{FORMAT_2}?\n?\n",
        f'{FORMAT_2}["12345678",1,"d",0]\n',
        f'{FORMAT_2}["Xq1ZZ-KZ",9,"d",0]\n',
        FORMAT_2.replace('"d KS d"', '"d 2C d"').rpartition('\n["Xq1ZZ-KZ",1')[0],
        FORMAT_1.replace('"format": 1', '"format": 3'),
        FORMAT_1.replace('"format": 1', '"format": 0'),
        json.dumps([json.loads(line) for line in FORMAT_1.splitlines()]),
        json.dumps(json.loads(FORMAT_1.partition("\n")[0]), indent=2),
    ):
        try:
            yield damage_text(open_store(journal_with(folder, text)))
        except RecordError as error:
            yield error


def all_texts(folder):
    return [*damage_texts(folder), *my_games_texts(folder)]


def test_the_english_is_as_recorded(tmp_path):
    assert_english_is_as_recorded("journal", all_texts(tmp_path))


def test_nothing_is_left_in_english(tmp_path):
    with in_pseudo_language():
        assert english_in(*all_texts(tmp_path)) == []


def test_a_journal_is_the_same_in_every_language(tmp_path):
    def written(path):
        table = Browser(OsmosisWidget(seed=8, journal=path, theme="dark"))
        table.do("hint")
        table.widget.game.play(greedy_game(8).moves)
        eventually(lambda: table.refresh()["poll"] is None)
        tutorial = Browser(Tutorial(journal=path))
        tutorial.do("hint")
        tutorial.click("3H")
        answer_quiz(
            Quiz(7, 4, ["playable", "why-not", "first", "suit"], journal=path), [0, 0, 1, 0]
        )
        answer_quiz(Puzzles(journal=path), [0])
        Journal(path)
        ids_and_times = r'"(id|after|game|of|when|time|stamp|begun|played|changed|series)":[^,}]*'
        return re.sub(ids_and_times, r"\1", path.read_text("utf-8"))

    texts = []
    for language in (contextlib.nullcontext(), in_pseudo_language()):
        with language:
            texts.append(written(tmp_path / str(len(texts))))
    assert texts[0] == texts[1] and texts[0].count('"fact":"answer"') == 5
