"""The solver, hints, reviews, players and simulation."""

from . import released_paths

released_paths.register()
