import json

from arbiter import broadcasts
from arbiter.duels.services.seats import hand_over_seat
from arbiter.live import lost_pushes, receivers
from tests.arbiter.live.listening import hear, listen, path_of
from tests.arbiter.story.writing import correct, narrate, say
from tests.cast import client_of, member, play


def next_message(socket):
    """The next message about the story or the talk."""
    while "sequence" not in (message := json.loads(socket.recv(timeout=15))):
        pass
    return message


def test_talk_narration_and_corrections_are_pushed_in_one_sequence(dial, played, ada):
    socket = listen(dial, played)

    say(played, ada, "Nice *hit*.")
    narrate(played, ada, "Dust settles.")
    correct(played, ada, "She misses.")

    said, narrated, corrected = heard = [next_message(socket) for _ in range(3)]
    assert [each["sequence"] for each in heard] == [{"public": n} for n in (1, 2, 3)]
    assert {each["duel"]["revision"] for each in heard} == {played.revision}
    assert (said["type"], said["comment"]["text"]) == ("talk", "Nice *hit*.")
    assert (narrated["type"], narrated["narration"]["text"]) == ("story", "Dust settles.")
    assert (corrected["step"], corrected["narration"]) == (1, None)


def test_talk_that_overtakes_a_step_does_not_claim_its_revision(dial, duel, ada, monkeypatch):
    monkeypatch.setattr(lost_pushes, "INTERVAL", 60)
    socket, known = listen(dial, duel), duel.revision
    monkeypatch.setattr(receivers, "push", lambda duel, steps: None)
    play(duel, Ada="rest", Bram="rest")

    say(duel, ada, "Well?")

    assert hear(socket, "talk")["duel"]["revision"] == known < duel.revision


def test_a_whisper_moves_nothing_that_others_hear(dial, duel, ada, bram, storyteller):
    hers, tellers, *others = (listen(dial, duel, u) for u in (ada, storyteller, bram, None))

    say(duel, ada, "Psst.", whisper="Ada")
    say(duel, ada, "Hello.")

    for socket in (hers, tellers):
        assert next_message(socket)["sequence"] == {"whispers": 1}
    for socket in others:
        assert next_message(socket)["sequence"] == {"public": 1}
    greeting = hear(dial(path_of(duel), client=client_of(bram)), "hello")
    assert greeting["sequence"] == {"public": 1, "whispers": 0}


def test_a_substitute_hears_nothing_of_a_change_to_an_old_whisper(
    dial, duel, chronicle, ada, storyteller
):
    whisper = say(duel, ada, "Psst.", whisper="Ada")
    cy = member(chronicle, "cy")
    hand_over_seat(seat=duel.seats.get(name="Ada"), player=cy, note="A substitute.")
    socket = listen(dial, duel, cy)

    for answer in ("hide", "show"):
        client_of(storyteller).post(f"{whisper.get_absolute_url()}hide/", {answer: ""})
    say(duel, cy, "Hello.")

    assert next_message(socket)["comment"]["text"] == "Hello."


def test_a_widget_hears_the_story_and_no_talk(dial, duel, ada):
    socket = dial(f"{path_of(duel)}public/")
    hear(socket, "hello")

    say(duel, ada, "Hello.")
    narrate(duel, ada, "Ada enters.")

    assert next_message(socket)["type"] == "story"


def test_a_socket_that_missed_talk_or_a_whisper_is_greeted_again(dial, duel, ada, monkeypatch):
    monkeypatch.setattr(lost_pushes, "INTERVAL", 0.05)
    socket = listen(dial, duel, ada)
    monkeypatch.setattr(broadcasts, "send", lambda messages: None)

    say(duel, ada, "Hello.")
    assert hear(socket, "hello")["sequence"] == {"public": 1, "whispers": 0}

    say(duel, ada, "Psst.", whisper="Ada")
    assert hear(socket, "hello")["sequence"] == {"public": 1, "whispers": 1}
