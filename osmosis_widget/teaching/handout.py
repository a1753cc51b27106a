"""A quiz as one self-contained HTML page to print: the handout, or its answer key."""

import html
from collections.abc import Sequence

from ..engine.language import _, current_language
from ..engine.phrases import one_of
from .question_wording import answer_label, stock_order_text
from .questions import Question, picture_of, possible_answers, printed_text, reason_for

_BLANK = "_" * 32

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
:is([data-card$=D], [data-card$=H]) :is(.o-pip, .o-figure > :only-child),
:is([data-unseen$=D], [data-unseen$=H]) .o-pip {
  fill: #fff; stroke: currentColor; stroke-width: 2 }
"""


def handout_html(questions: Sequence[Question], answers: bool) -> str:
    """The page. Without `answers`, it is made only from what the pupil may see."""
    title = html.escape(_("Osmosis quiz: answers") if answers else _("Osmosis quiz"))
    # Translators: {blank} is a line to write on.
    name = "" if answers else _paragraph(_("Name: {blank}").format(blank=_BLANK))
    how = "" if answers else _paragraph(_("Tick or write your answers under each picture."))
    sections = "\n".join(
        _section(number, asked, answers) for number, asked in enumerate(questions, 1)
    )
    page = (
        f"<!DOCTYPE html>\n<html lang='{html.escape(current_language().code)}'>"
        "<head><meta charset='utf-8'><meta name='viewport' content='width=device-width'>"
        f"<title>{title}</title><style>{_STYLE}</style></head>\n"
        f"<body><header><h1>{title}</h1>{name}</header>{how}\n{sections}\n</body></html>\n"
    )
    # Plain ASCII can be written to a file in any default encoding.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _section(number: int, asked: Question, answers: bool) -> str:
    view, heading = asked.state.view, _("Question {number}").format(number=number)
    parts = [f"<h2>{html.escape(heading)}</h2>", _paragraph(printed_text(asked))]
    if asked.options and (order := stock_order_text(view)):
        parts.append(_paragraph(order))
    marks = reason_for(asked, asked.answer).marks if answers and asked.options else ()
    parts.append(picture_of(asked, marks))
    parts.append(_answer(asked) if answers else _room_to_answer(asked))
    return f"<section>{''.join(parts)}</section>"


def _answer(asked: Question) -> str:
    labels = map(answer_label, asked.answer)
    line = _("Answer: {answer}").format(answer=(one_of if asked.options else ", ".join)(labels))
    return f"<p><b>{html.escape(line)}</b></p>{_paragraph(asked.explanation)}"


def _room_to_answer(asked: Question) -> str:
    """Boxes to tick, or a line to write on where a lone box would give the answer away."""
    labels = [answer_label(each) for each in possible_answers(asked)]
    if len(labels) < 2:
        return _paragraph(_("Answer: {answer}").format(answer=_BLANK))
    return f"<ul>{''.join(f'<li>{html.escape(label)}</li>' for label in labels)}</ul>"


def _paragraph(text: str) -> str:
    return f"<p dir='auto'>{html.escape(text)}</p>"
