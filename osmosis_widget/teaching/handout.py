"""A quiz as one self-contained HTML page to print: the handout, or its answer key."""

import html
from collections.abc import Sequence

from ..engine.cards import CARDS, DRAW
from .answer_keys import buried_text
from .questions import Question, possible_answers, stock_order_text

# The rules for `svg` repaint the usual picture for white paper: no felt, and black lines and words.
# Hearts and diamonds are hollow, so that they differ from the black suits without colour.
_STYLE = """
@page { margin: 14mm }
body { max-width: 180mm; margin: auto; font: 11pt/1.35 system-ui, sans-serif; color: #000;
  background: #fff }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm }
h1 { margin: 0; font-size: 16pt }
h2 { margin: 0; font-size: 12pt }
p { margin: 1.5mm 0; white-space: pre-line; overflow-wrap: anywhere }
section { break-inside: avoid; margin-top: 4mm; padding-top: 3mm; border-top: 1px solid #000 }
ul { display: flex; flex-wrap: wrap; gap: 1mm 7mm; margin: 1.5mm 0; padding: 0; list-style: none }
li::before { content: ""; display: inline-block; width: 3mm; height: 3mm; margin-right: 1.5mm;
  border: 1px solid #000; vertical-align: -0.4mm }
svg { display: block; width: 100%; height: auto }
svg > rect { fill: none; stroke: #ccc }
svg > rect:first-of-type { stroke: none }
svg > rect[data-base] { stroke: #000 }
svg > text { fill: #000 }
svg > g > rect:first-child, [data-card] > rect { fill: #fff; stroke: #000 }
svg > [data-mark] > rect:first-child { fill: none; stroke-width: 4 }
[data-mark] > path { fill: #000; stroke: #fff }
:is([data-card$=D], [data-card$=H]) :is(.o-pip, .o-figure > :only-child) {
  fill: #fff; stroke: currentColor; stroke-width: 2 }
"""


def handout_html(questions: Sequence[Question], answers: bool) -> str:
    """The page. Without `answers`, it is made only from what the pupil may see."""
    title = "Osmosis quiz: answers" if answers else "Osmosis quiz"
    name = "" if answers else f"<p>Name: {'_' * 32}</p>"
    how = "" if answers else "<p>On paper, tick your answers in the boxes under each picture.</p>"
    sections = "\n".join(
        _section(number, asked, answers) for number, asked in enumerate(questions, 1)
    )
    page = (
        "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
        "<meta name='viewport' content='width=device-width'>"
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><header><h1>{title}</h1>{name}</header>{how}\n{sections}\n</body></html>\n"
    )
    # Plain ASCII can be written to a file in any default encoding.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _section(number: int, asked: Question, answers: bool) -> str:
    parts = [f"<h2>Question {number}</h2>", _paragraph(asked.text)]
    if reminder := _reminder(asked):
        parts.append(_paragraph(reminder))
    parts.append(asked.state.view.to_svg(asked.card or (), assist=False))
    if answers:
        answer = (" or " if asked.options else ", ").join(map(_label, asked.answer))
        parts += [f"<p><b>Answer: {html.escape(answer)}</b></p>", _paragraph(asked.explanation)]
    else:
        items = "".join(f"<li>{html.escape(_label(each))}</li>" for each in possible_answers(asked))
        parts.append(f"<ul>{items}</ul>")
    return f"<section>{''.join(parts)}</section>"


def _reminder(asked: Question) -> str:
    """What the player would remember at a choice, which a picture of the table cannot show."""
    buried = buried_text(asked.state.view) if asked.options else ""
    return f"{'' if buried in asked.text else buried} {stock_order_text(asked)}".strip()


def _label(answer: str) -> str:
    if answer in CARDS:
        return CARDS[answer].label
    return "Draw on" if answer == DRAW else answer


def _paragraph(text: str) -> str:
    return f"<p dir='auto'>{html.escape(text)}</p>"
