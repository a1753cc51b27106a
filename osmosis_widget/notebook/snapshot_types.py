"""The shape of all that the kernel sends to a client.

mypy holds the Python to these types, and tsc holds the front end to js/src/snapshot_types.ts, which
is made from them. After a change here, run `python -m tests.notebook.typescript`.

A card is a name such as "7H". A place is a card in sight, "stock", "waste", "reserve 1", "row 1",
or "slot 2 9" (the row, then the rank).
"""

from typing import Literal, NotRequired, TypedDict


class Tip(TypedDict):
    """Why a top card can be played, or why not."""

    fits: bool
    slot: str
    #: The slot of the card that allows this one, or of the gap that blocks it.
    cause: str | None
    text: str


class Row(TypedDict):
    cards: list[str]
    #: The ranks that the row would take now. Empty without assist.
    open: list[int]
    text: str


class Waste(TypedDict):
    cards: list[str]
    under: str | None
    count: int


class Stock(TypedDict):
    open: bool
    card: str | None
    count: int
    #: "draw" or "redeal", if either is legal.
    move: str | None


class Pass(TypedDict):
    """One pass through the stock, when drawing three."""

    label: str
    #: Each like "4C QC 5C", top card last, with "?" for a card that has not been seen.
    packets: list[str]


class Memory(TypedDict):
    """What a perfect memory would know."""

    #: For each suit's letter, the ranks that have never been seen. None hides the line.
    unseen: dict[str, list[int]] | None
    passes: list[Pass]


class Option(TypedDict):
    """One option of a real choice."""

    #: A card, wherever it lies, "draw" to go on through the stock, or in a review "wait".
    card: str
    #: The chance of a win in percent, once a hint, a review or an answer has told it.
    chance: int | None
    #: Whether it was the one chosen, in a review or an answered question.
    played: bool
    #: In a review: whether this is what should have been played.
    remedy: NotRequired[bool]


class ChainStep(TypedDict):
    """A card of a chain of cards that wait for each other."""

    card: str
    #: "lies under" or "needs": a code for how it waits for the next. The last card has none.
    link: str | None


class Message(TypedDict):
    """The sentence under the table."""

    id: int
    text: str
    tone: Literal["plain", "good", "bad"]
    #: The card that was refused.
    refused: str | None
    #: The place whose move lost the game.
    blamed: str | None
    chain: list[ChainStep]


class Tally(TypedDict):
    played: int
    won: int
    streak: int


class Session(TypedDict):
    """What only a table for playing has."""

    #: Text, because a seed can be too long for a JavaScript number.
    seed: str
    preset: str
    #: The title of each rule set, by its name.
    presets: dict[str, str]
    length: int
    seconds: float
    running: bool
    tally: Tally
    #: Once a game is over: how many moves came before each real choice.
    choices: list[int]
    #: Those of them at which a clearly better option was passed over.
    costly: list[int]


class Step(TypedDict):
    """One lesson in a tutorial's list."""

    title: str
    done: bool
    current: bool


class Course(TypedDict):
    """What only a tutorial or a quiz has."""

    title: str
    text: str
    goal: str
    progress: str
    steps: list[Step]
    choices: list[str]
    #: The cards chosen so far or given as the answer, in a question answered on the table.
    picked: list[str] | None
    #: The picked cards that were wrong. Empty until the answer has been marked.
    wrong: list[str]


# A class cannot have a field named after a keyword.
_PassText = TypedDict("_PassText", {"pass": str})


class Board(_PassText):
    """The cards' part of a snapshot."""

    score: int
    #: The rank that starts a row.
    base: int
    rules: list[str]
    fanned: bool
    #: Whether the reserves lie face up, by the rules or for a review.
    peek: bool
    #: Bottom first, with None for a face-down card.
    reserves: list[list[str | None]]
    waste: Waste
    stock: Stock
    rows: list[Row]
    #: For each top card. Empty without assist.
    tips: dict[str, Tip]
    #: Where each playable card would land, so that it can start moving at once. Empty in a quiz.
    landings: dict[str, str]
    memory: Memory | None


class Snapshot(Board):
    """All that a client draws."""

    revision: int
    #: Changes whenever another deal comes onto the table.
    deal: int
    #: For each client, the serial number of its latest action that has been dealt with.
    acks: dict[str, int]
    #: More may follow: if nothing has in this many milliseconds, the client asks with "sync".
    poll: int | None
    status: Literal["playing", "won", "lost"]
    #: The banner on the felt once the game is over, or "".
    ending: str
    moves: int
    options: list[Option]
    #: The places to point at.
    marks: list[str]
    #: Those of the marks that a hint only names. They are drawn so as not to say "play this".
    mentions: list[str]
    caption: str
    message: Message
    #: The buttons to show, and whether each is enabled.
    controls: dict[str, bool]
    notice: str
    session: NotRequired[Session]
    course: NotRequired[Course]


class OwnParts(TypedDict, total=False):
    """The entries of a snapshot that one kind of widget adds or replaces."""

    session: Session
    course: Course
    landings: dict[str, str]
    memory: Memory | None
    options: list[Option]


class RuleSetRecord(TypedDict):
    rules: str
    played: int
    won: int
    streak: int
    longest: int
    #: The points of chance given up for each unaided choice, like "3.4". Or "".
    given_up: str
    #: Like "12 of 15 (80%)": wins among the finished deals that could be won. Or "".
    share: str


class PastGame(TypedDict):
    id: str
    when: str
    seed: str
    rules: str
    outcome: Literal["won", "lost", "unfinished"]
    #: The points given up for each unaided choice, or why there is no such figure.
    given_up: str
    score: int
    moves: int
    time: str
    help: str


class Skill(TypedDict):
    """How well the person has chosen, over all their games."""

    #: The points of chance given up for each choice, like "3.4". "" if there is no choice yet.
    figure: str
    meaning: str
    #: That figure in equal runs of choices, oldest first. Empty if there are too few.
    trend: list[float]
    trend_text: str


class MyGames(TypedDict):
    """One page of My games, newest first."""

    #: Said above the lists, or in their place.
    note: str
    skill: Skill | None
    #: How many games are still being scored.
    unscored: int
    records: list[RuleSetRecord]
    games: list[PastGame]
    page: int
    pages: int


class Reply(TypedDict):
    """What is sent to one client when it asks, since it may name hidden cards or be long."""

    #: The id of that client. Jupyter calls it a view.
    view: str
    code: NotRequired[str]
    #: What follows "#play" in a link to the position, and in one to its bare deal.
    link: NotRequired[str]
    challenge: NotRequired[str]
    games: NotRequired[MyGames]
