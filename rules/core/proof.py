"""The hashes that let anyone check a finished duel."""

import hashlib
import hmac
import json
from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.codec import Json, Value, dump
from rules.core.dice import Faces
from rules.core.referee import Entry, Referee
from rules.core.rulings import Ruling
from rules.core.setup import Setup

FINGERPRINT_LENGTH = 12
SHORTEST_CODE = 8


class Seeding(Value, frozen=True):
    """Where an entry's dice came from: the server and the players, or an imported script."""

    server_seed: str = ""
    entropy: dict[str, str] = {}  # by seat
    imported: str | None = None

    @property
    def seed(self) -> str:
        if self.imported is not None:
            return self.imported
        return dice_seed(self.server_seed, [self.entropy[seat] for seat in sorted(self.entropy)])


class Link(Value, frozen=True):
    """What the server recorded of one entry. `seeding` is given where it changes."""

    chain: str
    rolls: list[Any]
    tally: dict[str, Any]
    winners: tuple[str, ...] | None = None  # None while the duel runs
    seeding: Seeding | None = None
    commitments: dict[str, str] = {}
    salts: dict[str, str] = {}


class Proof(Value, frozen=True):
    rules_version: int
    links: tuple[Link, ...]


def seed_hash(server_seed: str) -> str:
    """Published before the players add their entropy, so the server cannot choose again."""
    return _digest("seed", server_seed)


def dice_seed(server_seed: str, entropy: Sequence[str]) -> str:
    return _digest(server_seed, list(entropy))


def commitment(seat: str, order: Json, salt: str) -> str:
    """The public hash of a sealed order. Without the salt it says nothing about the order."""
    return _digest(salt, {"seat": seat, "order": order})


def link(previous: str, record: Json, *, seed: str) -> str:
    """The next hash of the chain. Keyed, so that nobody can test a guess at a secret against it."""
    return _digest(seed, {"previous": previous, **record})


def next_link(previous: str, cause: Json, result: Json, seeding: Seeding) -> str:
    return link(previous, {**cause, **result, "seeding": dump(seeding)}, seed=seeding.seed)


def start_cause(system: str, rules_version: int, setup: Setup) -> Json:
    return {"system": system, "rules_version": rules_version, "setup": dump(setup)}


def orders_cause(commitments: Mapping[str, str], given: Faces | None = None) -> Json:
    return {"commitments": dict(commitments), "given": dump(given or {})}


def ruling_cause(ruling: Ruling) -> Json:
    return {"ruling": dump(ruling)}


def result_of(referee: Referee, entry: Entry) -> Json:
    """What the chain records of an entry's result: its rolls, its tally and any winners.

    It holds no sentence, so that rewording an event breaks no old proof.
    """
    system, position = referee.system, entry.position
    tally = system.tally(system.view(position.state, None))
    outcome = referee.outcome(position)
    result: Json = dump(
        {"rolls": entry.rolls, "tally": tally, "winners": outcome and outcome.winners}
    )
    return result


def _digest(key: str, value: object) -> str:
    text = json.dumps(value, sort_keys=True, separators=(",", ":"))
    return hmac.digest(key.encode(), text.encode(), hashlib.sha256).hex()
