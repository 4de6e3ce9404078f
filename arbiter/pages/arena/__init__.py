"""Where strangers meet: the arena, players' pages, following, rematches and blocks."""
