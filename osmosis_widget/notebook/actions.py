"""Actions: the messages that a client sends, one for each thing that the person does.

`read_action` checks a message. `perform` runs the widget's handler for it, a method named
`_do_<action>` and marked with `@handles`.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from ..engine.cards import MOVES
from ..engine.checks import whole_number
from ..engine.errors import IllegalMoveError, OsmosisError
from ..engine.language import N_, _
from ..engine.observers import collecting_errors, report
from ..session.commentary.messages import Message, failure
from ..session.session import Session

_LONGEST_TEXT = 200
_STALE = N_("The game had changed before that click arrived, so it was not made.")


class Action(NamedTuple):
    """One message from a client."""

    #: Such as "play", "undo" or "hello".
    name: str
    #: The card, seed or number that the action is about; empty if it needs none.
    value: str
    #: The id of the client that sent it. Jupyter calls a client a view.
    view: str
    #: How many messages that client has sent so far.
    serial: int
    #: The revision of the snapshot that the client was showing.
    revision: int

    def number(self, what: str, highest: int) -> int:
        """The value as a number from 0 to `highest`. `what` names it in the error if it is not."""
        return whole_number(int(self.value) if self.value.isdecimal() else None, what, 0, highest)


class HandlerOptions(NamedTuple):
    """How `perform` treats an action."""

    #: Whether to carry it out even if someone else has changed the game since the client's
    #: snapshot. That is right for Hint or Pause, but not for a click on a card that has moved.
    may_be_stale: bool
    #: Whether a running playback goes on. Any other action stops it first.
    keeps_playing: bool


Handler = TypeVar("Handler", bound=Callable[[Any, Action], None])


def handles(
    may_be_stale: bool = False, keeps_playing: bool = False
) -> Callable[[Handler], Handler]:
    """Mark a widget's method `_do_x` as the handler of the action x. See HandlerOptions."""

    def mark(handler: Handler) -> Handler:
        vars(handler)["options"] = HandlerOptions(may_be_stale, keeps_playing)
        return handler

    return mark


def perform(
    handler: Callable[[Action], None], action: Action, session: Session, followed_since: int
) -> None:
    """Run a handler, and have the table say whatever goes wrong, since hosts would show nothing.

    `followed_since` is the revision at which the widget began to show this session. An action from
    before then was meant for another game.
    """
    options: HandlerOptions = handler.options  # type: ignore[attr-defined]  # Set by `handles`.
    is_stale = action.revision < followed_since or session.revisions.is_stale(
        action.view, action.revision
    )
    with collecting_errors() as errors:
        try:
            session.acting_client = action.view
            if not options.keeps_playing:
                session.stop_playback()
            if is_stale and not options.may_be_stale:
                session.say(Message(_(_STALE), "bad"))
            else:
                handler(action)
            if errors:
                session.say(failure("An observer", errors[0]))
        except OsmosisError as error:
            is_refusal = isinstance(error, IllegalMoveError) and action.value in MOVES
            session.say(Message(str(error), "bad", refused=action.value if is_refusal else None))
        except Exception as error:
            report(error)
            session.say(failure("The widget", error))
        finally:
            session.acting_client = None


def read_action(message: object) -> Action | None:
    """The action in a message from the browser, or None if the message is malformed."""
    if not isinstance(message, dict):
        return None
    texts = (message.get("action"), message.get("value", ""), message.get("view"))
    numbers = (message.get("serial"), message.get("revision"))
    if all(type(text) is str and len(text) <= _LONGEST_TEXT for text in texts) and all(
        type(number) is int and 0 <= number < 2**53 for number in numbers
    ):
        action = Action._make(texts + numbers)
        return action if action.view.isalnum() and action.view.isascii() else None
    return None
