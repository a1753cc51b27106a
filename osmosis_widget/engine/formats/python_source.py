"""A game as the Python code that rebuilds it."""

import json
import textwrap

from ..history import History
from ..positions import position_arguments


def python_source(history: History) -> str:
    start = history.start
    is_custom = start.rules.name == "custom"
    rules = repr(start.rules) if is_custom else f'"{start.rules.name}"'
    lines = [f"from osmosis_widget import Game{', Rules' if is_custom else ''}", ""]
    if history.seed is None:
        arguments = position_arguments(start).items()
        lines.append("game = Game.from_position(")
        lines += [f"    {name}={json.dumps(value)}," for name, value in arguments]
        lines += [f"    rules={rules},", ")"]
    else:
        lines.append(f"game = Game(seed={history.seed}, rules={rules})")
    moves = textwrap.wrap(" ".join(history.line), 72)
    if len(moves) == 1:
        lines.append(f'game.play("{moves[0]}")')
    elif moves:
        lines += ['game.play("""', *(f"    {line}" for line in moves), '""")']
    if history.cursor < history.length:
        lines.append(f"game.goto({history.cursor})")
    return "\n".join(lines) + "\n"
