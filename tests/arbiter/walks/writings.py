"""Every column that can hold text, and what must become of the words that a user puts in it.

A new column fails test_writings.py until it is listed here, and then until the site does with its
words what its line says.
"""

from dataclasses import dataclass
from enum import Enum, Flag, auto


class Kept(Flag):
    NOWHERE = 0
    OWN_EXPORT = auto()  # in its author's “Download my data”
    CHRONICLE_EXPORT = auto()  # in the chronicle's file, and in the chronicle made from that
    AFTER_DELETION = auto()  # in the database once its author's account is gone


class Moderation(Enum):
    UNSEEN = auto()  # no spectator can read it
    HIDING = auto()  # a storyteller hides it: see `hide_everything`
    PRIVACY = auto()  # it is part of a duel, which a storyteller can make private
    PANEL = auto()  # a storyteller changes or removes it in the panel, on the page for `panel`


@dataclass(frozen=True)
class Writing:
    """A column into which the walk writes. Those `beside` it share its row and its fate."""

    column: str
    kept: Kept
    moderation: Moderation
    beside: str = ""
    panel: str = ""

    @property
    def model(self):
        return self.column.rpartition(".")[0]

    @property
    def field(self):
        return self.column.rpartition(".")[2]

    @property
    def words(self):
        """Found in no other column."""
        return f"Zq{WRITINGS.index(self)}qz"


OWN, FILE, STAYS = Kept.OWN_EXPORT, Kept.CHRONICLE_EXPORT, Kept.AFTER_DELETION
UNSEEN, HIDING, PRIVACY, PANEL = Moderation
TOURNAMENT = "tournaments.Tournament"

WRITINGS = [
    Writing("accounts.User.email", OWN, UNSEEN, "username time_zone"),
    Writing("api.Token.name", OWN, UNSEEN),
    Writing("chronicles.Chronicle.name", OWN | FILE | STAYS, PANEL),
    Writing("chronicles.Chronicle.description", FILE | STAYS, PANEL, "house_rules default_options"),
    Writing("chronicles.JoinRequest.message", OWN, UNSEEN),
    Writing("story.ReportedPost.reason", OWN, UNSEEN),
    Writing("chronicles.Definition.name", OWN, PANEL, "approved proposed"),
    Writing("workshop.DroppedProposal.name", OWN, UNSEEN, "content"),
    Writing("workshop.DroppedProposal.remark", OWN, UNSEEN),
    Writing("sheets.Sheet.name", OWN | FILE, PANEL, "proposed_name data approved"),
    Writing("sheets.Sheet.remark", OWN | FILE, PANEL),
    Writing("sheets.Sheet.appearance", OWN | FILE, PANEL, "colour"),
    Writing("sheets.Sheet.history", OWN | FILE, PANEL),
    Writing("sheets.Sheet.portrait_credit", OWN | FILE, PANEL),
    Writing("clocks.Pace.name", FILE | STAYS, PANEL),
    Writing("clocks.Holiday.name", FILE | STAYS, PANEL),
    Writing("duels.Duel.title", OWN | FILE | STAYS, PRIVACY, "options"),
    Writing("duels.Order.content", OWN | FILE | STAYS, HIDING),
    Writing("duels.Draft.prose", OWN, UNSEEN, "typed order"),
    Writing("duels.KeptDraft.prose", OWN, UNSEEN, "typed order"),
    Writing("duels.SealedBallot.content", OWN, UNSEEN),  # once counted, it is in Step.ruling
    Writing("duels.Dispute.text", OWN | STAYS, UNSEEN),
    Writing("story.Narration.text", OWN | FILE | STAYS, HIDING),
    Writing("story.Correction.text", OWN | FILE | STAYS, HIDING),
    Writing("story.Comment.text", OWN | FILE, HIDING, "name"),
    Writing("tournaments.Tournament.name", FILE | STAYS, PANEL, "description stakes options"),
    Writing("tournaments.Prize.text", FILE | STAYS, PANEL, panel=TOURNAMENT),
    Writing("tournaments.Entry.name", FILE | STAYS, PANEL, "stake", panel=TOURNAMENT),
    Writing("forums.Destination.name", STAYS, UNSEEN, "url username secret"),
]

# What a user gave, where the walk cannot plant words, and how it is accounted for instead.
NOT_PLANTED = {
    "duels.Seat.team": "It is in the duel's script, and shares the fate of Duel.title.",
    "duels.Seat.entropy": "It is in the duel's proof, and shares the fate of Duel.title.",
    "duels.Step.ruling": "It is in the duel's script, and shares the fate of Duel.title.",
    "sheets.Portrait.webp": "It is a picture. tests/arbiter/archives follows it.",
}

# Keys, hashes, unused columns, the site's own sentences, and copies of what is listed above.
MADE_BY_THE_SITE = {
    "accounts.User": "password first_name last_name",
    "api.Token": "key_hash",
    "archives.ChronicleImport": "content members remarks",
    "chronicles.AuditEntry": "text",
    "chronicles.Definition": "system kind",
    "chronicles.Invitation": "key",
    "clocks.Change": "cause",
    "duels.Duel": "system link_key setup server_seed seeding asking_title outcome",
    "duels.Draft": "guest_key_hash seal version tab returned_because",
    "duels.KeptDraft": "guest_key_hash",
    "duels.Note": "text",
    "duels.Order": "salt commitment",
    "duels.Seat": "name guest_key_hash sheet_data",
    "duels.Step": """title events revealed board tally outcome chain secrets position rolls
        given seeding hidden_prose""",
    "forums.Delivery": "unsent result advice",
    "forums.Thread": "number",
    "forums.Destination": "stopped_because advice",
    "notices.Device": "endpoint public_key secret",
    "notices.Follow": "link_key",
    "notices.Notice": "key text url sent_by",
    "notices.PushKey": "private",
    "pages.Submission": "key_hash content_hash answer",
    "sheets.FormerPortrait": "webp",
    "sheets.Sheet": "system portrait_key",
    "story.Comment": "guest_key_hash whisper_guest_key_hash",
    "story.Correction": "guest_key_hash",
    "story.Narration": "guest_key_hash",
    "story.ReportedPost": "words",
    "story.Sequence": "audience",
    "tournaments.Bout": "meeting home_seats away_seats",
    "tournaments.Member": "name sheet_data",
    "tournaments.Tournament": "system tie_breaks lot announced_rounds trouble",
    "trials.Trial": "system setup seed counted trouble",
    "workshop.DroppedProposal": "system kind",
}
