"""The built-in lessons. Early ones point at the cards to play, and later ones only at places.

They stay in English, as a teacher's own lessons stay as written, and are translated when shown.
"""

from ..engine.game import Game
from ..engine.language import N_
from ..engine.rules import Rules
from .lesson import Lesson

LESSONS = (
    Lesson(
        # Translators: in the lessons, keep each card's symbol, and the names that the table gives
        # to Play on, Retry, Undo and the Unseen line.
        N_("The table and the aim"),
        N_(
            "You win by moving all 52 cards onto the four rows, one suit to a row. Cards come from "
            "the four reserves, and from the stock by way of the waste. 7♥ has started row 1, so "
            "hearts go there. Click 3♥, or drag it over."
        ),
        Game.from_position(["7H"], ["4C JD 2S 9C", "QS 6D 8C 3H", "AD 5C KS 10D", "2C 9D 4S QC"]),
        goal="3H",
        marks="3H",
        hints=[N_("3♥ is on top of the second reserve. One click plays it.")],
        success=N_("Each rank has a column of its own, so a card always has just one place to go."),
    ),
    Lesson(
        N_("The first row"),
        N_(
            "Row 1 takes any card of its suit, in any order. The rings show its open places, and a "
            "card that can be played glows. Only the top card of a pile can move."
        ),
        Game.from_position(
            ["7H 3H"], ["4C JD 2S KH", "QS 6D 8C", "AD 5C KS 2H", "2C 9D QC 4S"], waste="6C 10H"
        ),
        goal="KH 2H 10H",
        marks="KH 2H 10H",
        hints=[N_("Two hearts are on the reserves, and one is on the waste.")],
        success=N_("Order never matters in Osmosis."),
    ),
    Lesson(
        N_("Starting a row"),
        N_(
            "Row 1 began with a 7, so in this deal every row must begin with a 7. A new row always "
            "goes directly under the last one: none is skipped. Try 3♠ first, to see why it has to "
            "wait."
        ),
        Game.from_position(
            ["7H 3H KH 2H 10H"], ["4C JD 2S 3S", "QS 6D 8C 7S", "AD 5C KS", "2C 9D QC 7D"]
        ),
        goal="7S 7D",
        marks="7S 7D",
        hints=[N_("Either 7 can go first. It takes row 2, and the other takes row 3.")],
        success=N_("The 7 that you played first took row 2. That choice will matter later."),
    ),
    Lesson(
        N_("The osmosis rule"),
        N_(
            "Below row 1, a card needs its rank in the row above: ranks seep downwards. 3♠ can "
            "drop in under 3♥ now, but there is no 9 in row 1 yet. Point at a card to see what "
            "allows or blocks it."
        ),
        Game.from_position(
            ["7H 3H KH 2H 10H", "7S"], ["4C JD 2D 3S", "QS 6D 8C 9S", "AD 5C 9H", "2C 9D QC 5S"]
        ),
        goal="3S 9S",
        marks="3S 9S",
        hints=[N_("9♠ needs a 9 in row 1. Is there one to play?"), N_("Play 9♥, and then 9♠.")],
        success=N_("That is the whole rule: a card goes under a card of the same rank."),
    ),
    Lesson(
        N_("Directly above"),
        N_(
            "Only the row directly above counts. Row 1 has a queen, but that is no help to rows 3 "
            "and 4: a rank must come down one row at a time."
        ),
        Game.from_position(
            ["7H 3H KH 9H QH", "7S 3S 9S", "7D 3D", "7C"],
            ["4C JD QC", "6D 8C QD", "AD 5C 2H KD", "2C 4S QS"],
        ),
        goal="QC",
        marks="QC",
        hints=[N_("Q♣ needs Q♦ in row 3, and Q♦ needs a queen in row 2."), N_("Start with Q♠.")],
        success=N_("Q♠, Q♦, Q♣: one row at a time."),
    ),
    Lesson(
        N_("Reserves turn up"),
        N_(
            "When the top card of a reserve leaves, the next one turns up. Reserves are never "
            "refilled, and a card buried there is what loses most games. Your goal needs a 5 in "
            "row 1 first. Dig for it."
        ),
        Game.from_position(
            ["7H 3H KH", "7S 3S"], ["4C 5H JH KS", "6D 8C 5S", "AD 5C 2D", "2C 4S QD"]
        ),
        goal="5S",
        marks="reserve 1",
        hints=[N_("K♠ fits under K♥. See what it was covering.")],
        success=N_("Each card that leaves a reserve may free another."),
    ),
    Lesson(
        N_("Stock, waste and redeal"),
        N_(
            "Click the stock to turn a card onto the waste. When the stock is empty, click it "
            "again to turn the waste over, in the same order. A card that came too early comes "
            "round again. From here on, find the cards that fit by yourself."
        ),
        Game.from_position(
            ["7H", "7S", "7D", "7C"], ["JS 4D", "JC 4C"], stock="4S JD 4H", rest="foundations"
        ),
        goal="4S",
        marks="stock",
        assist=False,
        hints=[N_("Draw until a card fits in row 1. Then redeal, and draw again.")],
        success=N_("In the classic game you may redeal as often as you like."),
    ),
    Lesson(
        N_("Winning and being stuck"),
        N_(
            "You are stuck, and have lost, when no card can be played however you turn the stock. "
            "Some rules allow only three passes, and this is the last: a card that you draw past "
            "may be gone for good."
        ),
        Game.from_position(
            ["7H", "7S", "7D", "7C"],
            ["KC 8D"],
            stock="8H 8C 8S",
            rest="foundations",
            redeals_used=2,
            rules="three-passes",
        ),
        goal="win",
        marks="stock",
        assist=False,
        hints=[N_("Look at each card that you draw, and play it if it fits.")],
        success=N_("All 52 cards are home."),
        mistake=N_("A card that fitted is buried in the waste, and no redeal is left to fetch it."),
    ),
    Lesson(
        N_("Which suit gets the next row?"),
        N_(
            "This is the main skill of the game. Both 7s can start row 3, and the other suit will "
            "have to wait for that one in every rank. The reserves lie face up here: look for a "
            "card that covers another of its own rank."
        ),
        Game.from_position(
            ["7H", "7C"],
            ["KS 7S", "2D 7D", "5S 5D", "9D JS"],
            stock="AS 2S 3S 4S 6S 8S 9S 10S QS AD 3D 4D 6D 8D 10D JD QD KD",
            rest="foundations",
            rules=Rules(peek=True),
        ),
        goal="keep-winnable",
        marks="row 3",
        assist=False,
        hints=[
            N_("In reserve 3, 5♦ covers 5♠. Which of them has to be played first?"),
            N_("5♦ must leave before 5♠, so diamonds need the higher row."),
        ],
        success=N_(
            "5♦ can now leave before 5♠. Give the higher row to the suit that covers others."
        ),
        mistake=N_("With spades above diamonds, 5♦ needs 5♠, which lies under 5♦."),
    ),
    Lesson(
        N_("Holding a card back"),
        N_(
            "When you draw three, only every third card comes to the top, and taking one regroups "
            "those behind it on the next pass. The packets here are 4♣ Q♣ 5♣, then 9♦ Q♦ 9♠, then "
            "9♣ 9♥. Will 9♠ still be on top once 9♥ has been played?"
        ),
        Game.from_position(
            ["7H", "7S", "7D", "7C"],
            waste="4C QC 5C",
            stock="9D QD 9S 9C 9H",
            rest="foundations",
            redeals_used=1,
            rules="draw-three",
        ),
        goal="win",
        marks="waste",
        assist=False,
        hints=[
            N_("5♣ fits, but without it 9♠ would be in the middle of a packet next time."),
            N_("Leave 5♣ for one pass. Draw on to 9♥, play it, and redeal."),
        ],
        success=N_("Leaving 5♣ for a pass kept 9♠ within reach."),
        mistake=N_(
            "9♠ can no longer come to the top. Keep the packets as they are until 9♥ is in."
        ),
    ),
    Lesson(
        N_("A whole game"),
        N_(
            "This deal can be won, but only with the suits in the right order. Play on makes every "
            "move that can do no harm, and stops when the choice of a suit is yours. By then you "
            "have been through the stock, so the cards on the Unseen line lie buried in the "
            "reserves. Which suit would the others least have to wait for?"
        ),
        Game(seed=7892),
        goal="win",
        assist=False,
        hints=[
            N_(
                "Where Play on stops, count each suit on the Unseen line. Lower rows wait for the "
                "buried cards of a higher one, so the suit with the fewest is a good first guess."
            ),
            N_(
                "Then check the reserves' top cards. If one would have to wait for a buried card "
                "of that suit, all the cards under it are held up. Take the suit that holds up "
                "fewest."
            ),
        ],
        success=N_(
            "You took the best bet each time. It does not always pay: only about two deals in five "
            "can be won at all."
        ),
        mistake=N_(
            "Only one order of the suits wins this deal. Before each choice, look at the Unseen "
            "line and at the reserves' top cards."
        ),
    ),
    # Teachers pick lessons by number, and journals know them by position and goal, so the lessons
    # above stay as they are, and new ones go at the end.
    Lesson(
        N_("Choosing a suit, cards face down"),
        N_(
            "In a real game you cannot look under the reserves. But once you have been through the "
            "stock, you know which cards lie there: those that you have not seen. Here five of the "
            "six are spades. Which 7 should start row 3?"
        ),
        Game.from_position(
            ["7H", "7C"],
            ["3S 9S 9D", "QS JD 4D", "4S 8S KD", "7D"],
            waste="7S",
            stock="AS 2S 5S 6S 10S JS KS AD 2D 3D 5D 6D 8D 10D QD",
            rest="foundations",
            redeals_used=1,
        ),
        goal="keep-winnable",
        marks="row 3",
        hints=[
            N_(
                "The lower suit waits for the higher one. Would you rather wait for cards that are "
                "buried, or for cards that you can get at?"
            ),
            N_(
                "9♦ and 4♦ cover buried cards, and in row 4 each would wait for a buried spade. In "
                "row 3 they can leave at once."
            ),
        ],
        success=N_(
            "The diamonds on top can leave, and free the spades. Counting is a good first guess: "
            "the suit with the fewest buried cards usually belongs higher."
        ),
        mistake=N_(
            "With spades above diamonds, 9♦ and 4♦ each wait for a buried spade, and they cover "
            "buried cards themselves. That is a poor bet, and in this deal it loses."
        ),
    ),
    Lesson(
        N_("Which suit holds up the fewest cards?"),
        N_(
            "Counting can mislead. A reserve's top card has to wait if its rank is buried in the "
            "suit above it, and then all the cards under it are held up. So give the next row to "
            "the suit that holds up the fewest cards, and count buried cards only in a tie. Here "
            "two spades and four diamonds are buried. Which 7 should start row 3?"
        ),
        Game.from_position(
            ["7H", "7C"],
            ["2D 9S JD 9D", "KD 6D 4D", "4S KS", "7D"],
            waste="7S",
            stock="AS 2S 3S 5S 6S 8S 10S JS QS AD 3D 5D 8D 10D QD",
            rest="foundations",
            redeals_used=1,
        ),
        goal="keep-winnable",
        marks="row 3",
        hints=[
            N_(
                "Take each reserve's top card, and look for its rank on the Unseen line. If it is "
                "there, how many cards lie under that top card?"
            ),
            N_(
                "With spades in row 3, 9♦ and 4♦ would wait, and hold up 5 cards. With diamonds "
                "there, only K♠ would wait, and hold up 1."
            ),
        ],
        success=N_(
            "Diamonds hold up 1 card, where spades would hold up 5. This rule of thumb wins four "
            "or five more deals in a hundred than counting does."
        ),
        mistake=N_(
            "Fewer spades are buried, but 9♦ and 4♦ now wait for them, and hold up 5 cards. That "
            "is a poor bet, and in this deal it loses."
        ),
    ),
)

#: For a lesson whose deal has been changed, the lesson as earlier releases had it. A learner who
#: completed the earlier one keeps the credit.
REPLACED = {LESSONS[10]: Lesson("A whole game", "", Game(seed=5367), goal="win")}
