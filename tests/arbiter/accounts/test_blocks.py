import json

import pytest

from arbiter.duels.models import Duel
from arbiter.story.selectors.talk import comments_for
from arbiter.story.services.talking import say
from arbiter.visitors import Visitor
from rules.core.refusals import Refused
from tests.cast import accept, challenge, client_of


def block(user, other, **data):
    client_of(user).post(f"/players/{other.username}/block/", data)


def heard_by(user, duel):
    return [each.text for each in comments_for(Visitor(user), duel)]


def test_a_block_stops_challenges_and_acceptances_until_it_is_lifted(chronicle, ada, bram):
    theirs, anyones = challenge(chronicle, bram, ada), challenge(chronicle, ada)

    block(ada, bram)

    assert Duel.objects.get(pk=theirs.pk).status == "called_off"
    assert not ada.notices.still_true().exists()
    with pytest.raises(Refused, match="cannot duel"):
        challenge(chronicle, bram, ada)
    with pytest.raises(Refused, match="cannot duel"):
        accept(anyones, bram)
    assert "/players/bram/block/" in client_of(ada).get("/following/").text
    block(ada, bram, unblock="")
    assert accept(anyones, bram).status == "running"


def test_nobody_blocks_themselves(ada):
    block(ada, ada)

    assert not ada.blocks.exists()


def test_their_talk_and_its_notices_stop_but_a_storyteller_is_heard(duel, ada, bram, storyteller):
    for other in (bram, storyteller):
        block(ada, other)

    say(duel=duel, by=Visitor(bram), text="Ha!")
    assert not ada.notices.filter(kind="talk").exists()
    say(duel=duel, by=Visitor(storyteller), text="Play on.")

    assert heard_by(ada, duel) == ["Play on."]
    assert heard_by(bram, duel) == heard_by(None, duel) == ["Ha!", "Play on."]
    assert ada.notices.filter(kind="talk").count() == 1


def test_their_talk_is_not_pushed(dial, duel, ada, bram, storyteller):
    block(ada, bram)
    socket = dial(f"/ws/duels/{duel.pk}/", client=client_of(ada))

    say(duel=duel, by=Visitor(bram), text="Ha!")
    say(duel=duel, by=Visitor(storyteller), text="Play on.")

    messages = (json.loads(socket.recv(timeout=10)) for _ in range(10))
    assert next(m for m in messages if m["type"] == "talk")["comment"]["text"] == "Play on."
