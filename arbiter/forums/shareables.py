"""The addresses and ready-made code that show a duel or a tournament on another site."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from arbiter.duels.models import Duel
from arbiter.forums.posts.markdown import Discourse

WIDGET_SIZE = (640, 560)


@dataclass(frozen=True, slots=True)
class Shareable:
    kind: str  # how the names of its routes begin
    address: str
    title: str
    origin: str
    path: str

    @property
    def page(self) -> str:
        return self.origin + self.path

    @property
    def card(self) -> str:
        return self.url("card")

    @property
    def widget(self) -> str:
        return self.url("widget")

    @property
    def oembed(self) -> str:
        query = urlencode({"url": self.page, "format": "json"})
        return f"{self.origin}{reverse('forums:oembed')}?{query}"

    @property
    def code(self) -> str:
        """What stands for it in a board's tag."""
        return self.address if self.kind == "duel" else f"t{self.address}"

    def url(self, route: str) -> str:
        return self.origin + reverse(f"forums:{self.kind}_{route}", args=[self.address])

    def iframe(self, width: int = WIDGET_SIZE[0], height: int = WIDGET_SIZE[1]) -> str:
        return format_html(
            '<iframe src="{}" title="{}" width="{}" height="{}" loading="lazy"'
            ' style="border:0;max-width:100%"></iframe>',
            *(self.widget, self.title, width, height),
        )

    def code_for(self, shape: str) -> dict[str, str]:
        """Ways to show the card or the banner as a link to the page, by their labels."""
        picture, markdown = self.url(shape), Discourse()
        image = markdown.picture(picture, self.title)
        return {
            "BBCode": f"[url={self.page}][img]{picture}[/img][/url]",
            "Markdown": markdown.link(image, self.page),
            _("Image address"): picture,
        }


def shareable_of(duel: Duel, origin: str) -> Shareable:
    return Shareable("duel", duel.address, str(duel), origin, duel.get_absolute_url())
