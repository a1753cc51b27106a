"""The solver, hints, reviews, players and simulation."""
