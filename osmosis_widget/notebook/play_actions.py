"""The actions of a table on which cards move: the game's and the tutorial's."""

from ..engine.cards import Move
from ..session import shortcuts
from ..session.session import Session
from .actions import Action, handles


class PlayActions:
    """A mixin with the handlers of the actions that move cards or control a playback."""

    _session: Session

    @handles()
    def _do_play(self, action: Action) -> None:
        with self._session.user_action():
            self._session.game.play(Move(action.value))

    @handles()
    def _do_turn(self, _action: Action) -> None:
        with self._session.user_action():
            self._session.game.turn_stock()

    @handles()
    def _do_undo(self, action: Action) -> None:
        self._session.undo(is_key_held=action.value == "held")

    @handles()
    def _do_seek(self, _action: Action) -> None:
        shortcuts.seek(self._session)

    @handles(keeps_playing=True)
    def _do_play_on(self, _action: Action) -> None:
        shortcuts.play_on(self._session)

    @handles()
    def _do_option(self, action: Action) -> None:
        shortcuts.choose(self._session, action.value)

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_pause(self, _action: Action) -> None:
        if playback := self._session.running:
            playback.pause()

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_resume(self, _action: Action) -> None:
        if playback := self._session.running:
            playback.resume()

    @handles(may_be_stale=True, keeps_playing=True)
    def _do_step(self, _action: Action) -> None:
        if playback := self._session.running:
            playback.step()

    @handles(may_be_stale=True)
    def _do_stop(self, _action: Action) -> None:
        """Nothing is left to do: any action without `keeps_playing` stops a playback first."""
