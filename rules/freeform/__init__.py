"""Freeform duels: the posts are the fight, and people decide who won."""
