"""A chronicle's own games, made with a system's designer.

Each is one `Definition`: `approved` is the game in play, and `proposed` its storytellers' draft.
"""
