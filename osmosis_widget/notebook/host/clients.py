"""Keeps track of a widget's clients. A client is one rendering of the widget in a browser page.

A client says "hello" when it is drawn and "goodbye" when it is removed. Some hosts remove one
without a goodbye, so a client also answers snapshots with "seen", and one that stops is dropped.
"""

import time
from dataclasses import dataclass

from ..actions import Action

#: The messages that a client sends by itself, without the person doing anything. "hidden" and
#: "shown" follow scrolling and switching tabs, and "sync" asks for a snapshot that is overdue.
PRESENCE = ("hello", "goodbye", "hidden", "shown", "seen", "sync")

_MOST_CLIENTS = 64
_MOST_ACKS = 6
_SECONDS_TO_ANSWER = 5.0


@dataclass
class _Client:
    is_in_sight: bool = True
    #: When it was first sent a snapshot that it has not answered.
    unanswered_since: float | None = None


class Clients:
    """The clients of one widget. It is true while there is at least one."""

    def __init__(self) -> None:
        #: Whether a client may be on its way. Its hello can be queued behind a running cell.
        self.is_expected = True
        #: Whether a cell's output may still hold the widget, if only for when the page is reopened.
        self.may_be_in_an_output = False
        #: Whether the last client was dropped for not answering.
        self.has_fallen_silent = False
        #: For each of the latest clients, the serial number of its last action that was handled.
        #: A client that does not find its action here tells the person that the kernel is busy.
        self.acks: dict[str, int] = {}
        #: By id, with the one that was heard from last at the end.
        self._clients: dict[str, _Client] = {}

    def __len__(self) -> int:
        return len(self._clients)

    def __contains__(self, client_id: str) -> bool:
        return client_id in self._clients

    @property
    def may_be_on_page(self) -> bool:
        return self.is_expected or bool(self._clients)

    @property
    def may_be_in_sight(self) -> bool:
        return self.is_expected or any(client.is_in_sight for client in self._clients.values())

    def note_display(self) -> None:
        """Record that a cell has displayed the widget."""
        self.is_expected = not self._clients
        self.may_be_in_an_output = True

    def note_message(self, action: Action) -> None:
        """Record what a message says about the client that sent it."""
        client = self._clients.pop(action.view, None) or _Client()
        self.has_fallen_silent = False
        if action.name == "goodbye":
            # A client that leaves with its whole page comes back when the page is reloaded.
            self.may_be_in_an_output = action.value == "page" or bool(self._clients)
            return
        self._clients[action.view] = client
        self.is_expected, self.may_be_in_an_output = False, True
        client.unanswered_since = None
        if action.name not in ("seen", "sync"):
            client.is_in_sight = action.name != "hidden"
        if len(self._clients) > _MOST_CLIENTS:
            del self._clients[next(iter(self._clients))]
        if action.name not in PRESENCE or action.name == "sync":
            others = [ack for ack in self.acks.items() if ack[0] != action.view]
            self.acks = dict([*others[1 - _MOST_ACKS :], (action.view, action.serial)])

    def note_snapshot_sent(self, in_answer_to: str | None) -> None:
        """Expect a "seen" from every client but the one whose action the snapshot answers."""
        for client_id, client in self._clients.items():
            if client_id != in_answer_to and client.unanswered_since is None:
                client.unanswered_since = time.monotonic()

    def drop_all(self) -> None:
        """Take the widget to be on no page, until a client is heard from."""
        self._clients, self.is_expected = {}, False

    def drop_silent(self) -> bool:
        """Drop the clients that have not answered in time, and return whether there were any.

        Call it only when messages are getting through. One that was just slow comes back with its
        next message.
        """
        deadline = time.monotonic() - _SECONDS_TO_ANSWER
        silent = [
            client_id
            for client_id, client in self._clients.items()
            if client.unanswered_since is not None and client.unanswered_since < deadline
        ]
        for client_id in silent:
            del self._clients[client_id]
            self.has_fallen_silent = not self._clients
        return bool(silent)
