"""Plays a house game: picks, tables, rolls, outcomes and endings."""
