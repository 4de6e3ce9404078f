"""Everything that the site keeps about one user, and nobody else's secret."""

import base64

from allauth.account.models import EmailAddress
from allauth.socialaccount.models import SocialAccount
from django.db.models import F

from arbiter.accounts.models import User
from arbiter.chronicles.models import AuditEntry, Definition
from arbiter.duels.models import Draft, KeptDraft, Order, Seat
from arbiter.duels.selectors.scripts import script_of
from arbiter.permissions import Can, may
from arbiter.sheets.models import Sheet
from arbiter.sheets.profiles import profile_of
from arbiter.story.models import Comment
from arbiter.visitors import Visitor
from rules.core.codec import Json, dump
from rules.core.script import write_script

FORMAT = "duelarcane.account"
VERSION = 1

_WRITING = ("duel", "text", "created_at", "is_hidden")


def data_of(user: User) -> Json:
    account = ("username", "email", "time_zone", "wants_mentions", "date_joined", "last_login")
    seats = user.seats.select_related("duel__chronicle")
    # By author and not by seat: a substitute never sees what the last holder sealed.
    orders = Order.objects.filter(sealed_by=user).select_related("seat").order_by("pk")
    written, visitor = Definition.objects.filter(author=user).order_by("pk"), Visitor(user)
    return {
        "format": FORMAT,
        "version": VERSION,
        "account": {name: getattr(user, name) for name in account},
        "emails": list(EmailAddress.objects.filter(user=user).values("email", "verified")),
        "linked_accounts": list(
            SocialAccount.objects.filter(user=user).values(
                "provider", "uid", "extra_data", "date_joined", "last_login"
            )
        ),
        "tokens": list(user.tokens.values("name", "is_read_only", "chronicle", "created_at")),
        "notices": list(user.notices.values("kind", "text", "created_at", "is_read")),
        "devices": [
            {"service": each.service, "created_at": each.created_at} for each in user.devices.all()
        ],
        "muted_emails": list(user.mutes.values_list("kind", flat=True)),
        "chronicles": [
            {"name": each.chronicle.name, "role": each.role, "joined_at": each.joined_at}
            for each in user.memberships.select_related("chronicle").order_by("pk")
        ],
        "sheets": [_sheet(each) for each in user.sheets.select_related("chronicle", "portrait")],
        "definitions": [_definition(each, visitor) for each in written],
        "dropped_proposals": list(
            user.dropped_proposals.values("system", "name", "content", "remark")
        ),
        "duels": [_duel(seat) for seat in seats],
        "kept_drafts": [
            {"duel": each.seat.duel_id, **_draft(each)}
            for each in KeptDraft.objects.filter(author=user).select_related("seat").order_by("pk")
        ],
        "orders": [_order(order) for order in orders],
        "ballots": list(
            user.ballots.values("is_vote", "content", "sealed_at", duel=F("hearing__duel"))
        ),
        "narration": list(user.narrations.values(*_WRITING, "step", "kind")),
        "corrections": list(user.corrections.values(*_WRITING, "step")),
        "talk": list(user.comments.values(*_WRITING, whisper=F("whisper_seat__name"))),
        "whispers_received": [_whisper(each) for each in user.whispers.exclude(author=user)],
        "join_requests": list(user.join_requests.values("chronicle", "message", "status")),
        "reports": list(user.reports.values("kind", "reason", "outcome", "created_at")),
        "follows": list(user.follows.values("duel", "tournament")),
        "blocked": list(user.blocks.values_list("blocked__username", flat=True)),
        "bookmarks": list(user.bookmarks.values("duel", "step", "piece")),
        "deeds": list(AuditEntry.objects.filter(by=user).values("text", "at")),
    }


def _sheet(sheet: Sheet) -> Json:
    portrait = getattr(sheet, "portrait", None)
    return {
        "chronicle": sheet.chronicle.name,
        "system": sheet.system,
        "name": sheet.name,
        "sheet": sheet.data,
        "approved": sheet.approved,
        "remark": sheet.remark,
        "profile": dump(profile_of(sheet)),
        "former_portraits": [
            base64.b64encode(each.webp).decode() for each in sheet.former_portraits.all()
        ],
        "portrait": portrait and base64.b64encode(portrait.webp).decode(),
    }


def _definition(definition: Definition, author: Visitor) -> Json:
    """One of the user's definitions, for their export.

    A storyteller may since have rewritten it, which an author who has left is not to read.
    """
    named = {"system": definition.system, "name": definition.name}
    if not may(author, Can.EDIT_DEFINITION, definition):
        return named
    return named | {"approved": definition.approved, "proposed": definition.proposed}


def _duel(seat: Seat) -> Json:
    duel = seat.duel
    return {
        "id": duel.pk,
        "chronicle": duel.chronicle.name,
        "title": str(duel),
        "status": duel.status,
        "seat": seat.name,
        "draft": _draft(draft) if (draft := Draft.objects.of(seat).first()) else None,
        "disputes": list(seat.disputes.values("text", "raised_at", "settled_at")),
        "script": write_script(script_of(duel)) if duel.has_begun else None,
    }


def _whisper(whisper: Comment) -> Json:
    return {
        "duel": whisper.duel_id,
        "from": whisper.name,
        "text": whisper.visible_text,
        "created_at": whisper.created_at,
    }


def _draft(draft: Draft | KeptDraft) -> Json:
    return {"step": draft.step, "typed": draft.typed, "order": draft.content, "prose": draft.prose}


def _order(order: Order) -> Json:
    return {
        "duel": order.seat.duel_id,
        "seat": order.seat.name,
        "step": order.step,
        "order": order.content,
        "salt": order.salt,
        "commitment": order.commitment,
        "sealed_at": order.sealed_at,
        "withdrawn_at": order.withdrawn_at,
    }
