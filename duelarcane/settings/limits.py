"""Rates, for each account or else each address. docs/security.md says what each one counts."""

from duelarcane.settings.environment import env

_scale = env.int("RATE_LIMIT_SCALE", 1)
_usual = {
    "orders": 600,
    "writes": 300,
    "narration": 20,
    "talk": 30,
    "approaches": 6,
    "replays": 60,
    "long_posts": 2,
    "feeds": 60,
    "pictures": 60,
    "archives": 10,
    "practice": 10,
    "what_if": 60,
    "game_trials": 4,
}

PER_MINUTE = {activity: count * _scale for activity, count in _usual.items()}
