"""Turns a definition into a game, or says all that is wrong with it."""
