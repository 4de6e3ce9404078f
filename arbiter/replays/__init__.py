"""Playing a duel again: to watch it back, to verify it, or from a script with `arbitrate`."""
