"""Sends the next message of one delivery, and notes what came of it."""

from dataclasses import replace
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from arbiter.forums.deliveries import (
    advice,
    alerts,
    discord,
    discord_messages,
    discourse,
    mentions,
    webhooks,
)
from arbiter.forums.deliveries.answers import Next, Result, attempt
from arbiter.forums.deliveries.threads import remember_thread
from arbiter.forums.models import Delivery, Destination
from rules.core.codec import Json

RETRY_AFTER = [timedelta(seconds=each) for each in (10, 60, 300, 1_800, 7_200, 21_600)]
STALE_AFTER = timedelta(days=7)


def send(delivery: Delivery) -> None:
    if reason := _reason_to_skip(delivery):
        delivery.status, delivery.result = Delivery.Status.SKIPPED, reason
    elif delivery.notice:
        _send_to_discord(delivery, mentions.mention_of(delivery.notice))
    elif delivery.destination.kind == Destination.Kind.DISCORD:
        _send_to_discord(delivery, *delivery.unsent or discord_messages.messages_of(delivery))
    elif delivery.destination.kind == Destination.Kind.DISCOURSE:
        _send_to_discourse(delivery, *delivery.unsent or discourse.messages_of(delivery))
    else:
        [message] = webhooks.messages_of(delivery)
        _note(delivery, attempt(webhooks.request_for(delivery, message)), [])
    # Not `save`: an author may have removed the narration meanwhile, and this row with it.
    changed = ("status", "result", "advice", "unsent", "failures", "due_at")
    Delivery.objects.filter(pk=delivery.pk).update(**{f: getattr(delivery, f) for f in changed})


def _reason_to_skip(delivery: Delivery) -> str:
    if delivery.narration and delivery.narration.is_hidden:
        return _("A storyteller has hidden it.")
    if delivery.notice and not mentions.is_wanted(delivery.notice):
        return _("It is no longer their move, or they no longer want a mention.")
    if delivery.duel and not delivery.destination.takes(delivery.duel):
        return _("The duel is no longer one that may be posted here.")
    if not delivery.result and timezone.now() - delivery.created_at > STALE_AFTER:
        return _("It waited more than a week for its first try.")
    return ""


def _send_to_discord(delivery: Delivery, message: Json, *rest: Json) -> None:
    opens_thread = discord.opens_thread(delivery)
    result = attempt(discord.request_for(delivery, message))
    if result.next is Next.GO_ON:
        if opens_thread:
            remember_thread(delivery, result.fields.get("channel_id"))
    elif discord.refuses_author(message, result.fields):
        delivery.unsent = [*discord_messages.signed_instead(message), *rest]
        return
    elif delivery.failures < len(RETRY_AFTER) and discord.learn_from(delivery, result.fields):
        delivery.failures += 1
        return
    _note(delivery, result, list(rest))


def _send_to_discourse(delivery: Delivery, message: Json, *rest: Json) -> None:
    opens_thread = discourse.opens_thread(delivery)
    result = attempt(discourse.request_for(delivery, message))
    is_taken = result.next is Next.GO_ON
    if is_taken and opens_thread and not remember_thread(delivery, result.fields.get("topic_id")):
        words = _("Discourse took the post, but has made no topic of it.")
        result = replace(result, next=Next.STOP, words=words)
    _note(delivery, result, list(rest))


def _note(delivery: Delivery, result: Result, rest: list[Json]) -> None:
    delivery.result, delivery.advice = result.words, ""
    match result.next:
        case Next.GO_ON:
            delivery.unsent, delivery.failures = rest, 0
            delivery.status = Delivery.Status.WAITING if rest else Delivery.Status.SENT
        case Next.WAIT:
            delivery.due_at = timezone.now() + timedelta(seconds=result.wait)
        case Next.RETRY if delivery.failures < len(RETRY_AFTER):
            delivery.due_at = timezone.now() + RETRY_AFTER[delivery.failures]
            delivery.failures += 1
        case Next.DROP if delivery.duel and not advice.lasting_cause(delivery.destination, result):
            _drop(delivery, result)
        case _:
            _stop(delivery, result)


def _drop(delivery: Delivery, result: Result) -> None:
    """One refusal may be the post's own fault. After two in a row, both wait for a storyteller."""
    earlier = delivery.destination.deliveries.filter(pk__lt=delivery.pk)
    last = earlier.exclude(status=Delivery.Status.SKIPPED).order_by("pk").last()
    if last and last.status == Delivery.Status.FAILED:
        earlier.filter(pk=last.pk).update(status=Delivery.Status.WAITING)
        alerts.retract_refusal(last)
        _stop(delivery, result)
    else:
        delivery.status, delivery.advice = Delivery.Status.FAILED, advice.after_dropping()
        alerts.tell_of_refusal(delivery)


def _stop(delivery: Delivery, result: Result) -> None:
    delivery.advice = advice.after_stopping(delivery.destination, result)
    destination = Destination.objects.filter(pk=delivery.destination_id)
    destination.update(is_active=False, stopped_because=result.words, advice=delivery.advice)
    alerts.tell_of_stop(delivery)
