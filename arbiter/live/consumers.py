"""The sockets. They only listen: orders and talk go through pages and the API."""

import json
from collections.abc import Container
from typing import Any

from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.core.signing import BadSignature
from django.http import Http404

from arbiter.broadcasts import Message, topic_group, topic_signer
from arbiter.duels.addresses import find_duel
from arbiter.duels.models import Duel
from arbiter.live import groups
from arbiter.live.callers import Caller
from arbiter.live.lost_pushes import monitor
from arbiter.permissions import Can, may
from arbiter.story.models import Sequence
from arbiter.story.selectors.talk import sequence_for, unheard_authors, whisper_audience
from arbiter.visitors import Visitor

ACCESS_CHANGED = 4403


class Listener(AsyncWebsocketConsumer):
    async def dispatch(self, message: Message) -> None:
        # Channels would visit a thread to tidy database connections, for every socket and push.
        await getattr(self, get_handler_name(message))(message)

    async def join(self, names: list[str]) -> None:
        self.groups = names  # Channels leaves them when the socket closes
        for name in names:
            await self.channel_layer.group_add(name, self.channel_name)

    def argument(self, name: str) -> Any:
        return self.scope["url_route"]["kwargs"].get(name)


class DuelListener(Listener):
    """Hears one audience's view of a duel, for as long as its caller is in that audience."""

    action = Can.WATCH
    is_shut = False
    duel_id = revision = 0
    whispers = ""  # the audience whose whispers it hears, if any
    unheard: Container[int] = ()  # the ids of the users whose talk it drops

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            monitor.discard(self)

    async def connect(self) -> None:
        self.caller = Caller.of(self.scope)
        admitted = await self._admit() if self.caller.is_from_our_own_page else None
        if admitted is None:
            await self.close()
            return
        duel, names, self.whispers = admitted
        self.numbers: dict[str, int] = {}
        self.duel_id, self.access = duel.pk, groups.access_digest(duel)
        await self.join(names)
        await self.accept()
        # Read again after joining, so that no change falls between the greeting and the pushes.
        await self._greet()
        monitor.add(self)

    async def catch_up(self) -> None:
        await self.access_recheck({})
        if not self.is_shut:
            await self._greet()

    async def _greet(self) -> None:
        progress, sequence = await self._progress()
        self.revision = max(self.revision, progress["revision"])
        self._note(Sequence.PUBLIC, sequence["public"])
        if self.whispers:
            self._note(self.whispers, sequence["whispers"])
        await self.send(json.dumps({"type": "hello", "duel": progress, "sequence": sequence}))

    def _note(self, audience: str, number: int) -> None:
        self.numbers[audience] = max(self.numbers.get(audience, 0), number)

    async def duel_update(self, message: Message) -> None:
        if message["access"] != self.access:
            await self.access_recheck(message)
        if not self.is_shut:
            self.revision = max(self.revision, message["revision"])
            await self.send(message["text"])

    async def story_update(self, message: Message) -> None:
        if message["access"] != self.access:
            await self.access_recheck(message)
        # A whisper sent as its seat changed hands waits for the catch-up, which asks who may read.
        is_stale = message["audience"] != Sequence.PUBLIC and message["access"] != self.access
        if self.is_shut or is_stale:
            return
        self._note(message["audience"], message["number"])
        if message.get("author") in self.unheard:
            return
        if not (message["is_talk"] and self.argument("as_public")):  # widgets show no talk
            await self.send(self._with_known_revision(message["text"]))

    def _with_known_revision(self, text: str) -> str:
        """Talk can overtake a step. Naming that step's revision would make a client ignore it."""
        update = json.loads(text)
        update["duel"]["revision"] = min(update["duel"]["revision"], self.revision)
        return json.dumps(update)

    async def access_recheck(self, message: Message) -> None:
        admitted = await self._admit()
        if admitted and admitted[1] == self.groups:
            self.access = groups.access_digest(admitted[0])
        else:
            await self._shut()

    async def session_end(self, message: Message) -> None:
        if message["session"] == self.caller.session_key:
            await self._shut()

    async def _shut(self) -> None:
        if not self.is_shut:
            self.is_shut = True
            await self.close(ACCESS_CHANGED)

    @database_sync_to_async
    def _admit(self) -> tuple[Duel, list[str], str] | None:
        """The duel, the groups to listen to and the whispers to hear, if the caller may watch."""
        try:
            duel = find_duel(self.argument("duel"))
        except Http404:
            return None
        visitor = Visitor() if self.argument("as_public") else self.caller.visitor()
        if not may(visitor, self.action, duel):
            return None
        self.unheard = unheard_authors(visitor, duel)
        own = [groups.user_group(visitor.user.pk)] if visitor.user else []
        if whispers := whisper_audience(visitor, duel):
            own.append(groups.whisper_group(duel, whispers))
        shared = [groups.duel_group(duel), groups.audience_group(duel, visitor.seat_in(duel))]
        return duel, [*shared, *own], whispers

    @database_sync_to_async
    def _progress(self) -> tuple[Message, dict[str, int]]:
        revision, step = Duel.objects.values_list("revision", "shown").get(pk=self.duel_id)
        progress = {"id": self.duel_id, "revision": revision, "step": step}
        return progress, sequence_for(self.duel_id, self.whispers)


class TopicListener(Listener):
    action = Can.BROWSE

    async def connect(self) -> None:
        try:
            topic = topic_signer().unsign(self.argument("topic"))
        except BadSignature:
            topic = ""
        if not topic or not Caller.of(self.scope).is_from_our_own_page:
            await self.close()
            return
        await self.join([topic_group(topic)])
        await self.accept()

    async def topic_nudge(self, message: Message) -> None:
        await self.send(json.dumps({"type": "nudge"}))


class NoSuchSocket(Listener):
    action = Can.BROWSE

    async def connect(self) -> None:
        await self.close()
