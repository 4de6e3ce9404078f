"""Exporting and deleting: a whole chronicle, a membership, a user's data or their account."""
