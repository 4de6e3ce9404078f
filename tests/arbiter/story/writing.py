"""Writing in a duel as one of the cast, and reading it back."""

from django.test import Client

from arbiter.duels.addresses import find_duel
from arbiter.duels.services.seats import hand_over_seat
from arbiter.keys import hash_of
from arbiter.story.addresses import find_post
from arbiter.story.selectors.story import story_steps
from arbiter.story.selectors.talk import comments_for
from arbiter.story.services import correcting, narrating, talking
from arbiter.visitors import Visitor


def fresh(duel):
    return find_duel(str(duel.pk))


def narrate(duel, user, text, **more):
    return narrating.narrate(duel=fresh(duel), by=Visitor(user), text=text, **more)


def say(duel, user, text, whisper=None):
    seat = duel.seats.get(name=whisper) if whisper else None
    return talking.say(duel=fresh(duel), by=Visitor(user), text=text, whisper=seat)


def correct(duel, user, text, *, step=1, seat="Ada", narration=None):
    named = {"narration": narration.pk} if narration else {"seat": duel.seats.get(name=seat).pk}
    post = find_post(fresh(duel), step=step, **named)
    correcting.correct(post=post, by=Visitor(user), text=text)


def story(duel):
    """Every post as the public reads it, in order."""
    steps = story_steps(fresh(duel))
    return [post.text for step in steps for post in (*step.prose, *step.narration)]


def talk(duel, user=None):
    return [each.visible_text for each in comments_for(Visitor(user), fresh(duel))]


def guest_in(duel, name, key="link"):
    """A browser that has opened a link to the seat."""
    hand_over_seat(seat=duel.seats.get(name=name), guest_key_hash=hash_of(key), note="A guest.")
    client = Client()
    client.post(f"/seat/{key}/")
    return client
