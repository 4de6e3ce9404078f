"""The order form as a browser sends it, before the rules have seen it."""

from dataclasses import dataclass
from hashlib import sha256

from arbiter.duels.services.drafts import Origin

Typed = dict[str, list[str]]

# These are about the form and its sending. Any other name is something that the player typed.
_BOOKKEEPING = {
    *("csrfmiddlewaretoken", "intent", "entropy", "device_key", "put_back", "discard"),
    *("step", "seal_seen", "draft_seen", "tab"),
}


@dataclass(frozen=True)
class PostedOrder:
    sent: Typed  # as `dict(request.POST.lists())` gives it

    def get(self, name: str) -> str:
        return self.sent.get(name, [""])[-1]

    def number(self, name: str) -> int:
        """A posted field as a whole number. Anything unreadable is 0, which names no row."""
        digits = self.get(name)
        return int(digits) if digits.isdecimal() and len(digits) < 10 else 0

    @property
    def origin(self) -> Origin:
        seal, version, tab = (self.get(name)[:64] for name in ("seal_seen", "draft_seen", "tab"))
        return Origin(self.number("step"), seal, version, tab)

    @property
    def typed(self) -> Typed:
        """The game's fields and the box for a paste."""
        return {k: v for k, v in self.sent.items() if k not in _BOOKKEEPING and k != "prose"}

    @property
    def prose(self) -> str | None:
        return self.get("prose").replace("\r\n", "\n") if "prose" in self.sent else None

    @property
    def pasted(self) -> str:
        return self.get("pasted")

    @property
    def entropy(self) -> str:
        return "".join(filter(str.isalnum, self.get("entropy")[:200]))

    @property
    def intent(self) -> str:
        """Which button was pressed. A turn that was pasted and never read is read before a seal."""
        intent = self.get("intent")
        is_unread = self.pasted.strip() and self.get("paste_read") != paste_digest(self.pasted)
        is_alone = "intent" not in self.sent and "pasted" in self.sent
        return "paste" if is_alone or (is_unread and intent in ("seal", "try")) else intent


def paste_digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode()).hexdigest()[:16]
