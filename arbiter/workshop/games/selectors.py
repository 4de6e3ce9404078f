import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from django.core.cache import cache
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from arbiter.chronicles.models import Definition
from arbiter.keys import hash_of
from arbiter.pacing import give_way
from arbiter.sheets.models import Sheet
from rules.core.codec import Json, dump, load
from rules.core.designers import Designer, Finding
from rules.core.events import Event
from rules.core.playback import play
from rules.core.refusals import Refused
from rules.core.registry import find_system, systems
from rules.core.script import read_script
from rules.core.system import AnySystem, Outcome

MAX_PUBLIC_GAMES = 20
FINDINGS_KEPT_SECONDS = 24 * 60 * 60


@dataclass(frozen=True)
class SampleDuel:
    """A draft's sample duel, as each step's title and events. An unfinished one has no outcome."""

    steps: Sequence[tuple[str, Sequence[Event]]]
    outcome: Outcome | None


def own_game(pk: int) -> Definition:
    """The finder for routes that name a chronicle's own game."""
    return get_object_or_404(Definition.objects.games().select_related("chronicle"), pk=pk)


def families() -> list[AnySystem]:
    return [system for system in systems().values() if system.designer]


def designer_of(system: str) -> Designer:
    try:
        designer = find_system(system).designer
    except Refused:
        designer = None
    if designer is None:
        raise Http404
    return designer


def draft_of(game: Definition) -> Json:
    return game.proposed or game.approved or {}


def signature_of(draft: Json) -> str:
    """A hash of a draft. Forms send it back, so that none changes a draft that it has not seen."""
    return hash_of(json.dumps(draft, sort_keys=True))


def public_games(search: str = "") -> QuerySet[Definition]:
    """The games in play in public chronicles, the newest first."""
    public = Definition.objects.games().filter(chronicle__is_public=True, is_retired=False)
    found = public.filter(approved__isnull=False, name__icontains=search.replace("\0", ""))
    return found.select_related("chronicle").order_by("-pk")


def findings_about(game: Definition, *, is_thorough: bool) -> Sequence[Finding]:
    """What bots make of the draft. They always find the same, so it is worked out once."""
    draft = draft_of(game)
    try_out = partial(designer_of(game.system).try_out, between_steps=give_way)
    found = cache.get_or_set(
        _findings_key(draft, is_thorough=is_thorough),
        lambda: dump(try_out(draft, is_thorough=is_thorough)),
        FINDINGS_KEPT_SECONDS,
    )
    return load(found, tuple[Finding, ...])


def has_been_tried(game: Definition) -> bool:
    """Whether the bots' thorough findings about this draft are at hand."""
    return cache.has_key(_findings_key(draft_of(game), is_thorough=True))


def _findings_key(draft: Json, *, is_thorough: bool) -> str:
    return f"findings:{is_thorough}:{signature_of(draft)}"


def sample_duel(game: Definition, seed: int) -> SampleDuel:
    playback = play(read_script(designer_of(game.system).sample(draft_of(game), f"sample {seed}")))
    steps = [(entry.title, entry.events) for entry in playback.entries if entry.events]
    return SampleDuel(steps, playback.outcome)


def sheets_stranded(game: Definition) -> list[Sheet]:
    """The sheets that would need mending if the draft were put in play."""
    if not (game.approved and game.proposed):
        return []
    system, stranded = find_system(game.system), []
    for sheet in game.chronicle.sheets.filter(system=game.system):
        carried = designer_of(game.system).carry_sheet(sheet.data, game.approved, game.proposed)
        try:
            system.read_sheet(carried, [game.proposed])
        except Refused:
            stranded.append(sheet)
    return stranded


def is_in_use(game: Definition) -> bool:
    chronicle = game.chronicle
    played = (chronicle.sheets, chronicle.duels, chronicle.tournaments)
    return any(rows.filter(system=game.system).exists() for rows in played)
