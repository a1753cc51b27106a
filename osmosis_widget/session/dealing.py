"""The controls that put another deal on the table: New, the rule set, Seed and Restart."""

import re

from ..analysis.solver import solve, winnable_seed
from ..engine.checks import quoted
from ..engine.errors import OsmosisError
from ..engine.language import _
from ..engine.rules import Rules
from ..engine.shuffles import HIGHEST_SEED
from .advice import THINKING_SECONDS
from .commentary.messages import Message
from .commentary.narration import arrival, position_text
from .session import Session


def deal(session: Session, seed: int | None, rules: Rules, winnable_only: bool) -> None:
    """Deal this seed, or without one a random game."""
    is_typed = seed is not None
    if seed is None and winnable_only:
        try:
            seed = winnable_seed(rules, max_seconds=THINKING_SECONDS)
        except OsmosisError:
            raise OsmosisError(
                _(
                    "No winnable deal turned up: under these rules they are very rare. Try again, "
                    "choose another rule set, or untick Winnable deals only."
                )
            ) from None
    left = session.attempt
    with session.user_action("deal"):
        session.game.new_deal(seed, rules)
    remarks = [doubt_about_deal(session)] if is_typed and winnable_only else []
    if left.history.length and left.outcome != "won" and session.game.status == "playing":
        remarks.append(_("Undo brings back the game that you left."))
    if any(remarks):
        session.say(
            Message(" ".join(filter(None, [position_text(session.attempt.history), *remarks])))
        )


def doubt_about_deal(session: Session) -> str:
    """A warning if a seed that was asked for is not one that "Winnable deals only" would deal."""
    winnable = solve(session.game, max_seconds=THINKING_SECONDS).winnable
    if winnable:
        return ""
    if winnable is None:
        text = _("Seed {seed} may not be winnable, and is dealt only because you asked for it.")
    else:
        text = _("Seed {seed} cannot be won, and is dealt only because you asked for it.")
    return text.format(seed=session.game.seed)


def restart(session: Session) -> None:
    if session.game.cursor:
        with session.user_action("restart"):
            session.game.restart()
        session.say(arrival(_("Restarted. Undo brings your moves back."), session.attempt.history))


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
    """The seed in the Seed field, or None if it is empty. A "#" or groups of three are fine."""
    digits = re.sub(r"^#|(?<=\d)[ ,_\xa0\u202f](?=\d{3})", "", typed.strip())
    if not digits:
        return None
    if not digits.isdecimal() or int(digits) > HIGHEST_SEED:
        refusal = _("A seed is a whole number from 0 up, of at most 20 digits, not {typed}.")
        raise OsmosisError(refusal.format(typed=quoted(typed)))
    return int(digits)
