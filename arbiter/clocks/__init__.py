"""Paces, holidays and the clock of each duel. `duels.services.deadlines` runs the clocks."""
