"""The options of the game, and the presets that name the usual mixes."""

from __future__ import annotations

import re
from dataclasses import dataclass

from .checks import checks_keywords, quoted, unknown, whole_number
from .errors import OsmosisError
from .language import pgettext

MOST_REDEALS = 1_000_000


@dataclass(frozen=True)
class Rules:
    """The options of a game. `Rules()` is the classic game, and `Rules.preset(name)` a named one.

    draw        how many cards are turned at a time, 1 or 3
    redeals     how many redeals are allowed; None is no limit
    open_stock  the top card of the stock lies face up and can be played (needs draw=1)
    reshuffle   a redeal shuffles the waste (needs draw=1 and no limit on redeals)
    peek        all reserve cards lie face up
    reserves    False deals no reserves, which leaves 51 cards in the stock
    """

    # The defaults stand in for an option that a pickle from an earlier release lacks.
    draw: int = 1
    redeals: int | None = None
    open_stock: bool = False
    reshuffle: bool = False
    peek: bool = False
    reserves: bool = True

    def __post_init__(self) -> None:
        draw, redeals = self.draw, self.redeals
        if isinstance(draw, bool) or not hasattr(draw, "__index__") or draw not in (1, 3):
            advice = " For a preset, use Rules.preset(name)." if isinstance(draw, str) else ""
            raise OsmosisError(f"draw must be 1 or 3, not {quoted(draw)}.{advice}")
        if redeals is not None:
            redeals = whole_number(redeals, "redeals, unless None for no limit,", 0, MOST_REDEALS)
        for name in ("open_stock", "reshuffle", "peek", "reserves"):
            if not isinstance(flag := getattr(self, name), bool):
                raise OsmosisError(f"{name} must be True or False, not {quoted(flag)}.")
        if self.open_stock and draw != 1:
            raise OsmosisError("open_stock needs draw=1: it shows one card at a time.")
        if self.reshuffle and (draw != 1 or redeals is not None):
            raise OsmosisError("reshuffle needs draw=1 and unlimited redeals (redeals=None).")
        # NumPy's integers become plain ones, which JSON can hold.
        vars(self).update(draw=int(draw), redeals=redeals)

    @staticmethod
    def preset(name: str) -> Rules:
        """The rules with this name, such as "draw-three"."""
        key = re.sub(r"[\s_]+", "-", name.strip().lower()) if isinstance(name, str) else None
        if key not in PRESETS:
            raise OsmosisError(f"{unknown('preset', name, PRESETS)} For other mixes, pass Rules().")
        return PRESETS[key]

    @property
    def name(self) -> str:
        """The name of the preset with these options, or "custom"."""
        return next((name for name, rules in PRESETS.items() if rules == self), "custom")

    def __repr__(self) -> str:
        options = (f"{name}={value}" for name, value in changed_options(self).items())
        return f"Rules({', '.join(options)})"


Rules.__init__ = checks_keywords(Rules.__init__)  # type: ignore[method-assign]

PRESETS = {
    "classic": Rules(),
    "open-stock": Rules(open_stock=True),
    "three-passes": Rules(redeals=2),
    "draw-three": Rules(draw=3),
    "peek": Rules(draw=3, peek=True),
    "bridesmaids": Rules(draw=3, reserves=False),
}


def changed_options(rules: Rules) -> dict[str, object]:
    """The options that differ from the classic game's. Adding an option never changes these."""
    default = vars(PRESETS["classic"])
    return {name: value for name, value in vars(rules).items() if value != default[name]}


def as_rules(rules: Rules | str | None) -> Rules:
    """A caller's `rules` argument as a Rules. None is the classic game."""
    if isinstance(rules, Rules):
        return rules
    return Rules.preset("classic" if rules is None else rules)


def title_of(name: str) -> str:
    """What players call the rules that have this `name`: 'Draw three' for 'draw-three'."""
    # Translators: the names of the rule sets, in a short list. Bridesmaids has no reserves, and in
    # Peek the reserves lie face up.
    titles = {
        "classic": pgettext("rules", "Classic"),
        "open-stock": pgettext("rules", "Open stock"),
        "three-passes": pgettext("rules", "Three passes"),
        "draw-three": pgettext("rules", "Draw three"),
        "peek": pgettext("rules", "Peek"),
        "bridesmaids": pgettext("rules", "Bridesmaids"),
        "custom": pgettext("rules", "Custom"),
    }
    return titles[name]
