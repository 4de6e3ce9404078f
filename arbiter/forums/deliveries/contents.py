"""What a delivery says, before it is written for one kind of destination."""

from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _

from arbiter.duels.models import Step
from arbiter.forums import selectors
from arbiter.forums.cards.card import Card
from arbiter.forums.cards.portraits import with_portraits
from arbiter.forums.deliveries.narration import narration_contents
from arbiter.forums.models import Delivery
from arbiter.forums.posts.document import Document, Paragraph, Span
from arbiter.forums.public_address import for_readers
from arbiter.forums.sample import sample_card, sample_post


def post_of(delivery: Delivery) -> Document:
    """The post for a forum, as the story now stands."""
    if delivery.narration:
        document = narration_contents(delivery.narration)[0]
    elif delivery.step:
        document = _step_post(delivery.step)
    else:
        document = sample_post(_title_of_test(delivery), origin=settings.SITE_URL)
    return for_readers(document, settings.SITE_URL)


def card_of(delivery: Delivery) -> Card:
    if delivery.step is None:
        return sample_card()
    duel, number = delivery.step.duel, delivery.step.number
    card = selectors.card_of_step(duel, selectors.find_report(duel, number))
    return with_portraits(card, duel, step=number)


def _title_of_test(delivery: Delivery) -> str:
    """It is numbered, since Discourse refuses a post that repeats a recent one."""
    words = {"chronicle": delivery.destination.chronicle, "number": delivery.pk}
    return _("%(chronicle)s, test %(number)d") % words


def _step_post(step: Step) -> Document:
    # Each piece of narration has a delivery of its own.
    report = replace(selectors.story_report(step.duel, step.number), narration=())
    heading, *told = selectors.post_of_step(step.duel, report, origin=settings.SITE_URL)
    if step.undoes:  # whose post stays on the forum, unmarked
        words = _("The duel goes back to before “%(step)s”.") % {"step": step.undoes}
        told.insert(0, Paragraph([Span(words, bold=True)]))
    return [heading, *told]
