"""Printing and drawing, which a State and a View do in the same way."""

from ..board import Board, Held
from ..cards import Card, Typed
from ..checks import checks_keywords
from .picture import Svg, picture_svg
from .text import for_stdout, table_text


class DrawnBoard(Board[Held]):
    """A board that prints as text, and is a picture in a notebook. Neither shows a hidden card."""

    __slots__ = ()

    def _status_to_show(self) -> str:
        """The word for how the game stands, or "" to show none."""
        raise NotImplementedError

    def _unseen_to_show(self) -> frozenset[Card] | None:
        """The cards of the Unseen line, or None where the table has none."""
        raise NotImplementedError

    @checks_keywords
    def to_svg(
        self, marks: Typed = (), caption: str = "", assist: bool = True, four_color: bool = False
    ) -> Svg:
        """A picture as SVG text, with an arrow at each of `marks`, such as "7H" or "reserve 2".

        `assist` adds the open slots and the Unseen line, as on the table. `four_color` gives each
        suit its own colour.
        """
        status, unseen = self._status_to_show(), self._unseen_to_show() if assist else None
        return picture_svg(self, status, marks, caption, assist, four_color, unseen=unseen)

    def _repr_html_(self) -> str:
        return self.to_svg()._repr_html_()

    def _repr_png_(self) -> bytes | None:
        return self.to_svg()._repr_png_()

    def __str__(self) -> str:
        return for_stdout(table_text(self, self._status_to_show()))
