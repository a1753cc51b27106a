"""What a view sends: one message for each thing that the person does."""

from typing import NamedTuple

_LONGEST_TEXT = 200


class Action(NamedTuple):
    name: str
    #: The card, seed or number that the action is about; empty if it needs none.
    value: str
    #: Which view sent it, its count of messages so far, and the snapshot that it was showing.
    view: str
    serial: int
    revision: int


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


def read_index(value: str) -> int | str:
    """Typed digits as a number. Other text is passed on, for its reader to refuse by name."""
    return int(value) if value.isdecimal() else value
