"""Draws results with matplotlib, which is loaded only here."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ..extras import from_extra
from .intervals import interval_of
from .rows import Row

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_POINTS = 400
#: A space of no width. A legend leaves out a label that starts with an underscore.
_GUARD = "\u200b"


def plot_win_rate(rows: Iterable[Row], label: str, ax: Axes | None) -> Axes:
    if ax is None:
        ax = _new_axes()
    outcomes = [row.outcome for row in rows]
    wins = [0, *itertools.accumulate(int(outcome == "won") for outcome in outcomes)]
    unsure = [0, *itertools.accumulate(int(outcome == "undecided") for outcome in outcomes)]
    step = len(outcomes) // _MOST_POINTS + 1
    counts = sorted(range(len(outcomes), 0, -step))
    bounds = [interval_of(wins[n], unsure[n], n) for n in counts]
    [line] = ax.plot(counts, [wins[n] / n for n in counts], label=_guarded(label))
    lows, highs = [low for low, _ in bounds], [high for _, high in bounds]
    ax.fill_between(counts, lows, highs, color=line.get_color(), alpha=0.2, linewidth=0)
    ax.set(xlabel="Games", ylabel="Win rate, with 95% interval", ylim=(0, 1))
    ax.yaxis.set_major_formatter(lambda rate, _: f"{rate:.0%}")
    _legend(ax)
    return ax


def plot_difference(
    difference: float, interval: tuple[float, float], measure: str, label: str, ax: Axes | None
) -> Axes:
    """Draws a difference in `measure` with its interval, under any that `ax` already has."""
    if ax is None:
        ax = _new_axes(figsize=(7, 2.4), layout="constrained")
    row = len(ax.containers)
    if not row:
        ax.axvline(0, color="grey", linestyle="--", linewidth=1)
    low, high = interval
    whiskers = [[difference - low], [high - difference]]
    ax.errorbar(difference, row, xerr=whiskers, fmt="o", capsize=5, label=_guarded(label))
    # The room above the first line is for the legend, which has as many.
    ax.set(yticks=[], ylim=(row + 0.7, -row - 1.5))
    ax.set_xlabel(f"Difference in {measure}, in percentage points, with 95% interval")
    ax.xaxis.set_major_formatter(lambda rate, _: f"{round(100 * rate, 6) or 0:g}")
    _legend(ax, loc="upper center")
    return ax


def _new_axes(**options: Any) -> Axes:
    ax: Axes = from_extra("matplotlib.pyplot", "plot()").subplots(**options)[1]
    return ax


def _guarded(label: str) -> str:
    """The label in a form that matplotlib neither drops nor reads as a formula."""
    if label.startswith("_") or "$" in label:
        return _GUARD + label.replace("$", r"\$")
    return label


def _legend(ax: Axes, **options: Any) -> None:
    """Draws the legend with plain labels. The lines keep guarded ones, for a legend made later."""
    for text in ax.legend(**options).get_texts():
        if text.get_text().startswith(_GUARD):
            text.set_text(text.get_text().removeprefix(_GUARD).replace(r"\$", "$"))
            text.set_parse_math(False)
