"""Checks a finished duel's script against its proof, and names the first thing that is wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.core import proof
from rules.core.codec import Json, dump, load
from rules.core.playback import Playback
from rules.core.proof import Link, Proof, Seeding
from rules.core.referee import Entry
from rules.core.refusals import Refused
from rules.core.script import Script, ScriptStep
from rules.core.system import Outcome

_AROUND_A_CODE = ".,;:!?…()[]<>`*_'\"“”‘’"


class Mismatch(Refused):
    """The script is readable, but it is not the duel that its proof describes."""


@dataclass(frozen=True, slots=True)
class Verified:
    """The result of a verification that passed.

    Compare `fingerprints` and `seed_hashes` with those published during the duel.
    """

    outcome: Outcome
    fingerprints: Sequence[tuple[str, str]]  # each entry's title and link of the chain
    commitments: Sequence[tuple[str, str, str]]  # the entry's title, the seat and its seal
    seed_hashes: Sequence[str]
    entropy: Sequence[tuple[str, str]]  # the seat and its share
    late_entropy: Sequence[tuple[str, str]]  # a seat that had played without, and the entry's title
    dice: int
    dice_by_hand: int
    rulings: int
    imported: int  # entries played elsewhere, for which the server vouches nothing
    seats: Sequence[str] = ()

    def find(self, code: str) -> str | None:
        """What a fingerprint, seal, seed hash or share of entropy, whole or shortened, is here."""
        known = [
            *((chain, f"the fingerprint after “{title}”") for title, chain in self.fingerprints),
            *((seal, f"{seat}'s seal in “{title}”") for title, seat, seal in self.commitments),
            *((digest, "the hash of the dice seed") for digest in self.seed_hashes),
            *((_plain(share), f"{seat}'s share of the dice") for seat, share in self.entropy),
        ]
        code = _plain(code)
        if len(code) < proof.SHORTEST_CODE:
            raise Refused(f"A code has at least {proof.SHORTEST_CODE} characters.", field="code")
        return next((meaning for digest, meaning in known if digest.startswith(code)), None)


def check_has_proof(script: Script) -> None:
    if not script.proof:
        raise Refused("This script has no proof. Only the export of a finished duel carries one.")


def verify(script: Script, *, between_steps: Callable[[], None] = lambda: None) -> Verified:
    check_has_proof(script)
    claimed = load(script.proof, Proof, what="The proof")
    audit = _Audit(script, claimed)
    for number, step in enumerate(script.steps, start=1):
        between_steps()
        audit.follow(number, step)
    return audit.conclude()


class _Audit:
    def __init__(self, script: Script, claimed: Proof) -> None:
        self.links = claimed.links
        self.seedings: list[Seeding] = []
        self.was_over = False
        self.seats: set[str] = set()
        self.have_played: set[str] = set()  # under the present server seed
        self.late_entropy: list[tuple[str, str]] = []
        self.playback = Playback.begin(script)
        version = self.playback.referee.system.version
        self.aside = (
            f" It was played by rules version {claimed.rules_version}, and this is {version}."
            if claimed.rules_version != version
            else ""
        )
        cause = proof.start_cause(script.system, claimed.rules_version, script.setup)
        self._check("The start", self.playback.entries[0], cause, rolls_dice=True)

    def follow(self, number: int, step: ScriptStep) -> None:
        place = f"Step {number}"
        causes = list(self._causes(place, step))
        try:
            self.playback.play(step)
        except Refused as refused:
            raise Mismatch(f"{place} cannot be played: {refused}{self.aside}") from None
        for entry, cause in zip(self.playback.steps[-1], causes, strict=True):
            self._check(f"{place} ({entry.title})", entry, cause, rolls_dice="ruling" not in cause)

    def conclude(self) -> Verified:
        entries, outcome = self.playback.entries, self.playback.outcome
        if outcome is None or len(entries) < len(self.links):
            raise Mismatch("The script stops before the end of the duel.")
        told = list(zip(entries, self.links, strict=True))
        rolls = [roll for entry in entries for roll in entry.rolls]
        seeds = dict.fromkeys(each.server_seed for each in self.seedings if each.imported is None)
        return Verified(
            outcome=outcome,
            fingerprints=[(entry.title, link.chain) for entry, link in told],
            commitments=[(e.title, *seal) for e, link in told for seal in link.commitments.items()],
            seed_hashes=[proof.seed_hash(seed) for seed in seeds],
            entropy=list(dict.fromkeys(x for each in self.seedings for x in each.entropy.items())),
            late_entropy=self.late_entropy,
            dice=len(rolls),
            dice_by_hand=sum(roll.by_hand for roll in rolls),
            rulings=sum(not link.commitments for link in self.links[1:]),
            imported=sum(each.imported is not None for each in self.seedings),
            seats=self.playback.position.seats,
        )

    def _causes(self, place: str, step: ScriptStep) -> Iterator[Json]:
        if step.orders is None and (step.rolls or step.seed is not None):
            raise Mismatch(f"{place} has dice, but no orders to use them.")
        for number, part in enumerate(step.parts, start=len(self.seedings)):
            if isinstance(part, ScriptStep):
                link = self._link(place, number)
                _check_seals(place, part.orders or {}, link)
                yield proof.orders_cause(link.commitments, part.rolls)
            else:
                yield proof.ruling_cause(part)

    def _link(self, place: str, number: int) -> Link:
        if number >= len(self.links):
            raise Mismatch(f"{place} is not in the proof: it was added afterwards.")
        return self.links[number]

    def _check(self, place: str, entry: Entry, cause: Json, *, rolls_dice: bool) -> None:
        number = len(self.seedings)
        link = self._link(place, number)
        seeding = self._seeding(place, link)
        if rolls_dice and self.playback.referee.seed != seeding.seed:
            raise Mismatch(f"{place}: the dice seed is not the one that server and players made.")
        if "commitments" not in cause and (link.commitments or link.salts):
            raise Mismatch(f"{place}: the proof has orders here, and the script has none.")
        result = proof.result_of(self.playback.referee, entry)
        for key, words in (("rolls", "dice"), ("tally", "numbers"), ("winners", "winners")):
            if result[key] != dump(getattr(link, key)):
                raise Mismatch(
                    f"{place}: the replay gives other {words} than were recorded.{self.aside}"
                )
        previous = self.links[number - 1].chain if number else ""
        if proof.next_link(previous, cause, result, seeding) != link.chain:
            what = "the ruling" if "ruling" in cause else "the record" if number else "the setup"
            raise Mismatch(f"{place}: {what} does not match its fingerprint.")
        renewed = bool(self.seedings) and seeding.server_seed != self.seedings[-1].server_seed
        self.was_over = link.winners is not None or (self.was_over and not renewed)
        self._check_shares(place, entry, seeding, renewed=renewed)
        self.have_played.update(link.commitments if seeding.imported is None else ())
        self.seedings.append(seeding)

    def _check_shares(self, place: str, entry: Entry, seeding: Seeding, *, renewed: bool) -> None:
        """Check that the shares of entropy came from seats, and when they were allowed.

        A server that could add shares as it liked could try them until the dice suited it.
        """
        self.seats.update(entry.position.seats)
        if strangers := seeding.entropy.keys() - self.seats:
            raise Mismatch(f"{place}: “{min(strangers)[:40]}” added to the dice, and has no seat.")
        if renewed:
            self.have_played.clear()
        elif self.seedings:
            added = seeding.entropy.keys() - self.seedings[-1].entropy.keys()
            self.late_entropy += [(seat, entry.title) for seat in sorted(added & self.have_played)]

    def _seeding(self, place: str, link: Link) -> Seeding:
        if not self.seedings:
            if link.seeding is None:
                raise Mismatch("The proof does not say where the dice came from.")
            return link.seeding
        before, after = self.seedings[-1], link.seeding or self.seedings[-1]
        added_to = (after.server_seed, after.imported) == (
            before.server_seed,
            before.imported,
        ) and (before.entropy.items() <= after.entropy.items())
        # A duel's end shows its seed, so one that is reopened needs another.
        reopened = after.imported is None and self.was_over
        if not (added_to or reopened or before.imported is not None):
            raise Mismatch(f"{place}: the dice seed was changed in the middle of the duel.")
        return after


def _plain(code: str) -> str:
    """A code without the spaces and punctuation that come with it out of a sentence."""
    return "".join(code.lower().split()).strip(_AROUND_A_CODE)


def _check_seals(place: str, orders: dict[str, Json], link: Link) -> None:
    if not orders.keys() == link.commitments.keys() == link.salts.keys():
        raise Mismatch(f"{place}: its orders are not from the seats that sealed one.")
    for seat, order in orders.items():
        if proof.commitment(seat, order, link.salts[seat]) != link.commitments[seat]:
            raise Mismatch(f"{place}: {seat}'s order is not the one that was sealed.")
