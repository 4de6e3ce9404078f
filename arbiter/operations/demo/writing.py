"""What is written for the examples: a file in `characters` for some ready-made characters."""

import tomllib
from functools import cache
from pathlib import Path

from rules.core.codec import Json, Value, load


class ExamplePost(Value, frozen=True):
    """A turn's prose. Without an `order` to go with it, a bot gives one."""

    text: str
    order: Json | None = None


class ExampleCharacter(Value, frozen=True):
    """A character of the demo, with its profile and its posts.

    With `concession`, the character concedes in those words once their posts run out.
    """

    name: str
    colour: str
    appearance: str
    history: str
    posts: tuple[ExamplePost, ...]
    concession: str = ""


@cache
def example_characters() -> dict[str, ExampleCharacter]:
    files = sorted(Path(__file__).with_name("characters").glob("*.toml"))
    characters = (load(tomllib.loads(file.read_text("utf-8")), ExampleCharacter) for file in files)
    return {character.name: character for character in characters}
