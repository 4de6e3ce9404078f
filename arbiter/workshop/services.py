"""Saving, approving and deleting definitions. Running duels keep the ones that they began with."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.accounts.models import User
from arbiter.chronicles.audit import record_audit_entry
from arbiter.chronicles.models import Chronicle, Definition
from arbiter.notices.models import Kind
from arbiter.notices.services import notify
from arbiter.permissions import Can, may
from arbiter.visitors import Visitor
from arbiter.workshop.selectors import named, others_than, workshop_of
from rules.core.codec import Json
from rules.core.refusals import Refused

MAX_DEFINITIONS = 300  # in one chronicle, for one game
MAX_DROPPED = 50  # kept for one author there; then the oldest goes


def read_definition(definition: Definition, content: Json) -> Json:
    """The content, checked, as this definition would hold it."""
    content = workshop_of(definition.system).read(content, others_than(definition))
    if named(definition.chronicle, definition.system, content) not in (None, definition):
        message = _("This chronicle already has a “%(name)s”.") % {"name": content["name"]}
        raise Refused(message, field="name")
    return content


def has_room_for(definition: Definition) -> bool:
    kept = definition.chronicle.definitions.filter(system=definition.system)
    return kept.count() < MAX_DEFINITIONS


def save_definition(*, definition: Definition, content: Json, by: User) -> Definition:
    """Save a definition. A storyteller's is in force at once, and a player's is a proposal."""
    with _changing(definition):
        content = read_definition(definition, content)
        if definition.pk is None:
            _check_room(definition)
            definition.author = by
        if may(Visitor(by), Can.RUN, definition):
            _put_in_force(definition, content, by, _("Defined “%(name)s”."))
        else:
            definition.proposed = content
            if definition.approved is None:
                definition.kind, definition.name = content["kind"], content["name"]
            definition.save()
    return definition


def approve_definition(*, definition: Definition, by: User) -> None:
    """Approve the proposal as `definition` has it, which is what the storyteller read."""
    read = definition.proposed
    with _changing(definition):
        if read is None or definition.proposed != read:
            raise Refused(_("The proposal has changed. Read it again."))
        content = read_definition(definition, read)
        _put_in_force(definition, content, by, _("Approved “%(name)s”."))


def drop_proposal(*, definition: Definition, by: User, remark: str = "") -> None:
    """Turn a proposal down, or take one's own back. Either way it is kept for its author."""
    with _changing(definition):
        if definition.proposed is None:
            return
        if may(Visitor(by), Can.RUN, definition):
            _record(definition, by, _("Turned down the proposal for “%(name)s”."))
        if author := definition.author:
            _keep_for(author, definition, definition.proposed, author != by, remark)
        definition.proposed = None
        definition.save()
        if definition.approved is None:
            definition.delete()


def delete_definition(*, definition: Definition, by: User) -> None:
    with _changing(definition):
        _record(definition, by, _("Deleted “%(name)s” from the workshop."))
        definition.delete()
        _check_the_rest(definition)


@contextmanager
def _changing(definition: Definition) -> Iterator[None]:
    workshop_of(definition.system)  # a whole game is changed in `games.services`
    # Definitions build on one another, so the whole chronicle is the lock.
    with transaction.atomic():
        Chronicle.objects.select_for_update(no_key=True).get(pk=definition.chronicle_id)
        if definition.pk:
            definition.refresh_from_db()
        yield


def _put_in_force(definition: Definition, content: Json, by: User, sentence: str) -> None:
    replaces, proposed = definition.approved is not None, definition.proposed
    definition.kind, definition.name = content["kind"], content["name"]
    definition.approved, definition.proposed = content, None
    definition.save()
    if replaces:
        _check_the_rest(definition)
    _record(definition, by, sentence)
    if proposed is not None and definition.author != by:
        changed = _("%(by)s made their own version of “%(name)s”, in place of your proposal.")
        text = _("%(by)s approved “%(name)s”.") if content == proposed else changed
        _tell_author(definition, text % {"by": by, "name": definition})


def _keep_for(
    author: User, definition: Definition, content: Json, is_turned_down: bool, remark: str
) -> None:
    own = author.dropped_proposals.filter(chronicle=definition.chronicle, system=definition.system)
    own.exclude(pk__in=list(own.values_list("pk", flat=True)[: MAX_DROPPED - 1])).delete()
    kept = author.dropped_proposals.create(
        chronicle=definition.chronicle,
        system=definition.system,
        kind=content["kind"],
        name=content["name"],
        content=content,
        is_turned_down=is_turned_down,
        remark=remark,
    )
    if is_turned_down:
        text = _("A storyteller turned down “%(name)s”. It is kept for you.") % {"name": kept}
        _tell_author(definition, f"{text} “{remark}”" if remark else text, "#dropped")


def _tell_author(definition: Definition, text: str, place: str = "") -> None:
    address = reverse("workshop:game", args=[definition.chronicle_id, definition.system])
    topic = f"proposal {definition.pk} "
    key = f"{topic}{timezone.now().timestamp()}"
    notify([definition.author], Kind.APPROVAL, key, text, address + place, replaces=topic)


def _check_the_rest(changed: Definition) -> None:
    workshop = workshop_of(changed.system)
    remaining = changed.chronicle.definitions_for(changed.system)
    for content in remaining:
        try:
            workshop.read(content, [other for other in remaining if other is not content])
        except Refused as refused:
            message = _("“%(name)s” depends on this: %(why)s")
            raise Refused(message % {"name": content["name"], "why": refused}) from None


def _check_room(definition: Definition) -> None:
    if not has_room_for(definition):
        raise Refused(_("A chronicle holds %d definitions for a game at most.") % MAX_DEFINITIONS)


def _record(definition: Definition, by: User, sentence: str) -> None:
    record_audit_entry(
        chronicle=definition.chronicle, by=by, text=sentence % {"name": definition.name}
    )
