"""What a program can rely on. To record a release, run this file with that release importable:

cd /a/checkout/of/the/release && PYTHONPATH=. python /this/file.py /this/folder/COMMIT.json
"""

import base64
import functools
import hashlib
import inspect
import json
import pickle
import re
import sys
import tempfile
from pathlib import Path

import anywidget

import osmosis_widget as ow
from osmosis_widget import marking
from osmosis_widget.teaching.curriculum import REPLACED
from osmosis_widget.teaching.questions import mark
from osmosis_widget.teaching.seeded_questions import question

PRESETS = ["classic", "open-stock", "three-passes", "draw-three", "peek", "bridesmaids"]


def played(seed, rules, whole=False):
    game = ow.Game(seed, rules)
    while game.status == "playing":
        game.play(game.legal_moves()[0])
    game.goto(game.length if whole else game.length // 2)
    return game


def values():
    """One of each kind of thing that a call gives back, and that can be pickled."""
    game, result = played(8, "classic"), ow.simulate(ow.players.greedy, [1, 2], progress=False)
    first = ow.simulate(ow.players.careful, [1, 2], progress=False, on_error="lose")
    journal = ow.Journal(Path(__file__).parents[1] / "journal/data/journal-format-1.jsonl")
    recent = ow.Journal(Path(__file__).parents[1] / "journal/data/journal-format-2.jsonl")
    return {
        "Game": game,
        "State": game.state,
        "View": game.view,
        "Rules": ow.Rules(draw=3, redeals=1),
        "Card": ow.Card("7H"),
        "Move": ow.Move("draw"),
        "Lesson": ow.LESSONS[0],
        "explanation": game.explain("draw"),
        "solution": ow.solve(ow.Game(1)),
        "hint": ow.hint(ow.Game(1)),
        "review": ow.review(game),
        "result": result,
        "row": result.rows[0],
        "tally": ow.OsmosisWidget(seed=1).tally,
        "lesson result": ow.Tutorial().results[0],
        "row with error": first.rows[0],
        "comparison": ow.compare(first, result),
        "choice": ow.review(played(8, "classic", whole=True)).choices[0],
        "game row": journal.games[0],
        "lesson row": journal.lessons[0],
        "answer row": journal.answers[0],
        "answer": mark(0, question(1, 0), ("7H",)),
        "picture": game.to_svg(),
        "Question": ow.Question(ow.LESSONS[11].position, "choice"),
        "choice row": recent.choices[0],
        **marking_rows(),
    }


@functools.cache
def marking_rows():
    """One row from each function that marks."""
    quiz = ow.Quiz(1, 1)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pupil.jsonl").write_text("Not a journal.")
        Path(folder, "pupil.ipynb").write_text("Not a notebook.")
        return {
            "mark row": marking.mark_journals(folder, quiz)[0]._replace(problem=""),
            "question row": marking.hard_questions(folder, quiz)[0],
            "written row": marking.written_answers(folder)[0]._replace(problem=""),
            "entry row": marking.tournament(folder)[0]._replace(problem=""),
        }


def parameters(function):
    return [
        [
            name,
            parameter.kind.name,
            None if parameter.default is parameter.empty else repr(parameter.default),
        ]
        for name, parameter in inspect.signature(function).parameters.items()
    ]


def surface():
    """Each public name, with its parameters if it is a function."""
    widget = ow.OsmosisWidget(seed=1)
    things = values() | {"OsmosisWidget": widget, "Tutorial": ow.Tutorial(), "Quiz": ow.Quiz(1, 1)}
    things |= {"playback": widget.watch("draw", 100), "": ow, "players": ow.players}
    things |= {"journal": ow.Journal("no such journal"), "marking": marking}
    inherited = {*dir(anywidget.AnyWidget), *dir(str), *dir(tuple)} - {"close", "title"}
    found = {}
    for owner, thing in things.items():
        names = thing.__all__ if inspect.ismodule(thing) else set(dir(thing)) - inherited
        for name in sorted(name for name in names if name[0] != "_"):
            member = getattr(thing, name)
            is_ours = str(getattr(member, "__module__", "")).startswith("osmosis_widget")
            is_error = isinstance(member, type) and issubclass(member, Exception)
            has_parameters = callable(member) and is_ours and not is_error
            found[f"{owner}.{name}"] = parameters(member) if has_parameters else []
    widget.close()
    return found


def digest(things):
    return hashlib.sha256(json.dumps(things).encode()).hexdigest()[:16]


def piles(state):
    return [state.reserves, state.foundations, state.stock, state.waste]


def for_ever():
    """Deals, quiz questions and the lessons' numbers."""
    seeds = [*range(300), 31999, 32000, 10**20 - 1]
    asked = [question(seed, number) for seed in range(20) for number in range(9)]
    # The one exception: "A whole game" has a new deal, and its old one is kept for journals.
    lessons = [*ow.LESSONS[:10], REPLACED[ow.LESSONS[10]]]
    return {
        "deals": digest([piles(ow.Game(seed, rules).state) for seed in seeds for rules in PRESETS]),
        "questions": digest([[q.kind, q.text, q.answer, q.choices, piles(q.state)] for q in asked]),
        "lessons": digest([[one.title, one.goal, piles(one.position.state)] for one in lessons]),
    }


def examples(root):
    pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
    found = {
        page.name: re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
        for page in pages
    }
    for name in ("play.ipynb", "learn.ipynb", "script.ipynb", "class.ipynb", "marking.ipynb"):
        cells = json.loads((root / "examples" / name).read_text("utf-8"))["cells"]
        found[name] = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    return {name: "\n".join(blocks) for name, blocks in found.items() if blocks}


def journal_rows(journal):
    """All that a journal holds, as JSON."""
    games = [journal.game(row).to_json() for row in range(len(journal.games))]
    rows = [journal.games, journal.lessons, journal.answers, digest(games)]
    return json.loads(json.dumps(rows, default=str))


def journal_of_a_killed_kernel():
    """A journal that was written move by move, with its rows. Its table was never closed."""
    with tempfile.TemporaryDirectory() as folder:
        journal = ow.Journal(Path(folder, "journal"))
        ow.Tutorial(journal=journal).game.play(ow.LESSONS[0].solution)
        table = ow.OsmosisWidget(seed=1, journal=journal)
        for seed, rules, length in [(1, "classic", 999), (8, "classic", 999), (4, "peek", 20)]:
            table.game.new_deal(seed, rules)
            for move in played(seed, rules, whole=True).moves[:length]:
                table.game.play(move)
                assert journal.games  # Reading has each move written by itself.
        table.game.undo()
        rows = journal_rows(journal)
        return {"text": journal.path.read_text("utf-8"), "rows": rows, "tally": table.tally}


def class_hand_ins():
    """The files of a class that did the assignment, and the marks that they got."""
    quiz = ow.Quiz(seed=2024, length=10, kinds=["playable", "first", "suit", "why-not"])
    folder = marking.sample_hand_ins(quiz)
    return {
        "files": {path.name: path.read_text("utf-8") for path in sorted(folder.iterdir())},
        "marks": marking.mark_journals(folder, quiz),
        "questions": marking.hard_questions(folder, quiz),
        "rows": journal_rows(ow.Journal(folder / "pupil-2.jsonl")),
    }


def record(root):
    games = [played(3, rules) for rules in (*PRESETS, ow.Rules(reshuffle=True))]
    return {
        "surface": surface(),
        "for_ever": for_ever(),
        "examples": examples(root),
        "saved": [[game.to_json(), digest(piles(game.state))] for game in games],
        "journal": journal_of_a_killed_kernel(),
        "hand-ins": class_hand_ins(),
        "class.ipynb": (root / "examples/class.ipynb").read_text("utf-8"),
        "pickled journal": base64.b64encode(pickle.dumps(ow.Journal("/none.jsonl"))).decode(),
        "pickles": {
            name: base64.b64encode(pickle.dumps(value)).decode() for name, value in values().items()
        },
    }


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(json.dumps(record(Path.cwd())) + "\n")
