"""Trying things out: duels against a bot with no account, and "what if" for an order."""
