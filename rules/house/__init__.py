"""House games: duels whose rules a storyteller defines in forms, as data."""
