"""Code that several tests run in the notebook."""

MID_GAME = """game = Game(17)
while game.score < 17 or not game.legal_moves()[0].card: game.play(game.legal_moves()[0])
w = OsmosisWidget(game); w"""

POSITION = "game = Game.from_position(['7H'], ['4H 3H 2H', '7S', '9C']); w = OsmosisWidget(game); w"

#: Plays the first legal move to the end. That loses seed 8, which could have been won.
LOSE = "while w.game.status == 'playing': w.game.play(w.game.legal_moves()[0])"

#: A short way to a win, with a card from each reserve and from the waste, and a redeal.
ENDGAME = """piles = dict(reserves=['2C', '3C', '4C', '5C'], stock='6C 8C', rest='foundations')
w = OsmosisWidget(Game.from_position(['7H', '7S', '7D', '7C'], **piles)); w"""
ENDGAME_MOVES = ["draw", "draw", "8C", "redeal", "draw", "6C", "2C", "3C", "4C", "5C"]
