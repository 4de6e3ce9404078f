"""Short duel scripts that show a definition at work."""
