"""Revisions: numbers by which a click is known to have been made on an out-of-date table."""

import itertools

#: One count orders all changes and snapshots, even when a widget is given another game.
next_revision = itertools.count(1).__next__


class Revisions:
    """When a session's game last changed, and who changed it.

    Each action carries the revision of the snapshot that its client was showing. A client's own
    quick clicks all carry the same old revision, so only other people's changes make them stale.
    """

    def __init__(self) -> None:
        #: The revision at which the present deal came onto the table.
        self.deal = next_revision()
        #: That of the latest change or message, so that a repeated message is announced again.
        self.message = self.deal
        self._latest_change = self._latest_change_by_another = self.deal
        self._latest_author: str | None = None

    def note_change(self, author: str | None, is_new_deal: bool) -> None:
        """`author` is the id of the client that made the change, or None for a script."""
        if author != self._latest_author:
            self._latest_author, self._latest_change_by_another = author, self._latest_change
        self.message = self._latest_change = next_revision()
        if is_new_deal:
            self.deal = self._latest_change

    def note_message(self) -> None:
        self.message = next_revision()

    def is_stale(self, client: str, revision: int) -> bool:
        """Whether someone other than this client has changed the game since that revision."""
        is_own = client == self._latest_author
        return revision < (self._latest_change_by_another if is_own else self._latest_change)
