"""Says what could not be read in a journal."""

from ..engine.errors import IllegalMoveError
from ..engine.language import _, in_english, ngettext
from .contents import Contents
from .store import JournalStore


@in_english
def problems_in(contents: Contents, damage: dict[int, str]) -> list[str]:
    """A sentence in English for each damaged line or game, with its cause."""
    lines = [f"Line {number} was skipped: {reason}." for number, reason in damage.items()]
    return lines + _damaged_games(contents)


def damage_text(store: JournalStore) -> str:
    """What a table says of its journal's damage, or nothing. A player needs no technical cause."""
    skipped = _("Line {number} was skipped: it is torn or damaged.")
    problems = [skipped.format(number=number) for number in store.damage]
    problems += _damaged_games(store.contents)
    return summary_of(store.path.name, problems) if problems else ""


def summary_of(file: str, problems: list[str]) -> str:
    count = len(problems)
    places = ngettext("There is {count} such place.", "There are {count} such places.", count)
    more = [places.format(count=count)] if count > 1 else []
    return " ".join([f"{file}:", problems[0], *more, _("The rest was read.")])


def _damaged_games(contents: Contents) -> list[str]:
    missing = _('The moves marked "{id}" were skipped: their game is missing.')
    problems = [missing.format(id=id) for id in sorted(contents.missing)]
    stops = _("The game of {date} stops at move {number}: the next is missing or does not fit.")
    problems += sorted(
        stops.format(date=f"{record.when:%Y-%m-%d %H:%M}", number=record.cursor)
        for facts in contents.attempts.values()
        for record in facts.cut_short()
    )
    # Replaying every game would be slow, so only the one that a table would resume is checked.
    if current := contents.current:
        try:
            current.history()
        except IllegalMoveError:
            illegal = _("The game of {date} was skipped: one of its moves is not legal.")
            problems.append(illegal.format(date=f"{current.when:%Y-%m-%d %H:%M}"))
    return problems
