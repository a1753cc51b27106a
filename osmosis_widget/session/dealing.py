"""New, the rule set and Seed."""

import re

from ..analysis.solver import solve, winnable_seed
from ..engine.checks import quoted
from ..engine.errors import OsmosisError
from ..engine.rules import Rules
from ..engine.shuffles import HIGHEST_SEED
from .advice import THINKING_SECONDS
from .commentary.messages import Message
from .commentary.narration import position_text
from .session import Session


def deal(session: Session, seed: int | None, rules: Rules, winnable_only: bool) -> None:
    if seed is None and winnable_only:
        try:
            seed = winnable_seed(rules, max_seconds=THINKING_SECONDS)
        except OsmosisError:
            raise OsmosisError(
                "No winnable deal turned up: under these rules they are very rare. Try again, "
                "choose another rule set, or untick Winnable deals only."
            ) from None
    left = session.attempt
    with session.user_action("the new deal"):
        session.game.new_deal(seed, rules)
    if left.history.length and left.outcome != "won" and session.game.status == "playing":
        opening = position_text(session.attempt.history)
        session.say(Message(f"{opening} Undo brings back the game that you left."))


def change_rules(session: Session, preset: str, winnable_only: bool) -> None:
    game = session.game
    if preset != game.rules.name:
        # Someone who chose a seed first and the rules second wants both.
        keeps_seed = not game.length and not winnable_only
        deal(session, game.seed if keeps_seed else None, Rules.preset(preset), winnable_only)


def make_winnable(session: Session) -> None:
    """Replace an untouched deal that is not known to be winnable."""
    game = session.game
    is_untouched = not game.length and game.seed is not None
    if is_untouched and not solve(game, max_seconds=THINKING_SECONDS).winnable:
        deal(session, None, game.rules, winnable_only=True)


def read_seed(typed: str) -> int | None:
    """People copy a seed with its "#", or type it in groups of three."""
    digits = re.sub(r"^#|(?<=\d)[ ,_\xa0\u202f](?=\d{3})", "", typed.strip())
    if not digits:
        return None
    if not digits.isdecimal() or int(digits) > HIGHEST_SEED:
        raise OsmosisError(
            f"A seed is a whole number from 0 up, of at most 20 digits, not {quoted(typed)}."
        )
    return int(digits)
