"""What is sent of a narration. It is a post of its own, since it comes when its writer is ready."""

from dataclasses import replace

from django.conf import settings
from django.db.models import Q
from django.utils.translation import gettext as _

from arbiter.duels.selectors.rulings import with_rewound
from arbiter.forums.posts.document import Document, Heading, Passage
from arbiter.forums.posts.footer import Links, footer
from arbiter.forums.selectors import in_colour
from arbiter.prose import read
from arbiter.story.models import Narration
from arbiter.story.selectors.story import visible_narration
from arbiter.story.serializers import NarrationSerializer
from rules.core.codec import Json


def narration_contents(narration: Narration) -> tuple[Document, Json]:
    """The post, and the data for a webhook, in the narration's newest version."""
    duel, [piece] = narration.duel, visible_narration([narration])
    told = duel.steps.filter(number=narration.step)
    is_undone = with_rewound(told, up_to=duel.shown).filter(Q(is_rewound=True)).exists()
    piece = replace(piece, is_undone=is_undone)
    page = settings.SITE_URL + duel.get_absolute_url()
    document = [
        Heading(f"{duel} · {piece.label}", major=True),
        Passage(read(piece.text), "" if piece.kind == Narration.Kind.SCENE else piece.speaker),
        *footer(Links(page), _("Follow the duel")),
    ]
    return in_colour(duel, document), {
        "duel": {"id": duel.pk, "title": str(duel), "system": duel.system, "url": page},
        "narration": dict(NarrationSerializer(piece).data),
    }
