"""The guided first duel: one slot of the order at a time, then all three."""

from rules.core.lessons import Lesson, Tutorial
from rules.core.setup import Entrant

_ATTACK: dict[str, tuple[str, ...]] = {"respond.cast": (), "respond.cast_parts.power": ()}
_DEFENCE = {"react.do": ("wait", "defend"), "react.spell": (), "react.spell_parts.power": ()}
_SPARK = {"respond": {"cast": "Spark(8%)"}}

_RESPOND = Lesson(
    "Respond: your attack",
    (
        "Break your tutor's ward, her magical shield, before your mana runs low. Each round, you "
        "both choose your moves in secret and seal them: that is your order.",
        "An order has three parts. The respond is your attack: a power of 8 costs 8 mana and "
        "takes 8 ward.",
    ),
    "Give your attack any name and a power of 8. Then seal the order.",
    answer=_SPARK,
    tutors_order={
        "anticipate": {"do": ["penetrate"]},
        "prose": "The tutor folds her arms. *Go on. I shan't stop you.*",
    },
    fields=_ATTACK,
)
_ANTICIPATE = Lesson(
    "Anticipate: your secret plan",
    (
        "Your spell is in the air, and lands this round. Meanwhile, think ahead.",
        "Attacks that meet weaken each other. With Penetrate, your next one slips past hers.",
    ),
    "Choose Penetrate as your plan, and seal.",
    answer={"anticipate": {"do": ["penetrate"]}},
    tutors_order={
        "respond": {"cast": "Pebble(5%)"},
        "prose": "She lets it strike, and flicks a pebble back. *I had a plan too.*",
    },
    fields={"anticipate.do": ("", "penetrate")},
)
_REACT = Lesson(
    "React: your defence",
    (
        "A hit! But she had planned Penetrate too, and her Pebble is coming at you.",
        "The react comes before anything lands. A defence of 5 stops an attack of 5, and you "
        "can still attack in the same round.",
    ),
    "Cast a defence of 5, and attack again with a power of 8.",
    answer={"react": {"do": "defend", "spell": "Wall(5% Clashing)"}, **_SPARK},
    tutors_order={
        "respond": {"cast": "Boulder(8%)"},
        "prose": "*Good. Now something heavier.* The courtyard gives up a boulder.",
    },
    fields=_DEFENCE | _ATTACK,
)
_TOGETHER = Lesson(
    "The whole order",
    (
        "Your plan worked: your attack slipped past her Boulder. Both land this round.",
        "This is the full form: react, respond, anticipate, and room to tell the scene in your "
        "own words. “What if…” tries an order before you seal it.",
    ),
    "Stop the Boulder with a defence of 8. The rest is up to you.",
    answer={"react": {"do": "defend", "spell": "Wall(8% Clashing)"}},
    tutors_order={"prose": "She sees it coming, and smiles. *That will do.*"},
)

TUTORIAL = Tutorial(
    pupil=Entrant("Apprentice", {"keywords": ["Piercing"]}),
    tutor=Entrant("Tutor", {"ward": 16}),
    lessons=(_RESPOND, _ANTICIPATE, _REACT, _TOGETHER),
    parting_words=(
        "That is the whole of a round: react, respond, anticipate. A real character knows "
        "up to four keywords, such as your Piercing, and the form explains each one as you meet it."
    ),
)
