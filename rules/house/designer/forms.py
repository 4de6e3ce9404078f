"""The form for each sort of piece. What most games never need is in a folded section."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rules.core.codec import Json
from rules.core.forms import Choice, Field, Kind, Section, When
from rules.house.definition import MAX_EFFECTS, MAX_STAT, MAX_WAIT
from rules.house.designer.places import moves_in, names_in

TURNS = {
    "together": "Both act at once, in sealed posts",
    "alternate": "They take turns",
}
DOINGS = {
    "foe lose": "Your foe loses…",
    "you lose": "You lose…",
    "you gain": "You gain…",
    "foe gain": "Your foe gains…",
    "you set": "Set your…",
    "foe set": "Set your foe's…",
    "foe give": "Your foe gets a status",
    "you give": "You get a status",
    "you clear": "A status of yours ends",
    "foe clear": "A status of your foe's ends",
    "you again": "You take the next turn too",
}
_WHO = {"attacker": "The attacker", "defender": "The defender", "both": "Both"}
_STAGES = {
    "1": "Stage 1: the first picks",
    "2": "Stage 2: once stage 1 is shown",
    "3": "Stage 3",
    "4": "Stage 4",
}
_ENDINGS = {
    "zero": "A gauge is down to 0",
    "target": "A gauge reaches a target",
    "rounds": "A last round is played",
    "win": "You win at once if…",
    "lose": "You lose or yield if…",
    "draw": "It is a draw if…",
}
_TIES = {"draw": "It is a draw", "higher": "The higher gauge wins", "play_on": "The duel goes on"}
_RINGS = {"1": "Each move beats the next one", "2": "Each move beats the next two"}
_LINE = "{you} and {foe} stand for the fighters, and a roll's name in { } for its number."
_POINTS = Field(
    "points",
    "Points to share among the stats",
    Kind.INTEGER,
    "Leave it empty for no limit.",
    minimum=0,
    maximum=MAX_STAT,
)


def first_page(draft: Json) -> Iterator[Section]:
    yield Section(
        "",
        (
            Field("name", "The game's name", required=True),
            Field("about", "What players are told about it", Kind.PARAGRAPH),
            _menu("turns", "Who acts when", TURNS, kind=Kind.ONE),
        ),
    )
    hint = "One to a line, or none. Renaming anything here renames it in every rule."
    stats = Field("stat_names", "What a sheet has", Kind.LINES, hint)
    yield Section("Stats", (stats, _POINTS) if draft.get("stats") else (stats,))
    gauges: list[Field] = []
    for index in range(len(draft.get("gauges", []))):
        gauges.append(Field(f"gauges.{index}.name", "Gauge", required=True, narrow=True))
        gauges.append(Field(f"gauges.{index}.start", "Starts at", placeholder="0", narrow=True))
    yield Section("Gauges", tuple(gauges))
    picks = ((i, pick) for i, pick in enumerate(draft.get("picks", [])) if pick.get("moves"))
    moves = (
        Field(f"move_names.p{i}", pick["name"], Kind.LINES, required=True) for i, pick in picks
    )
    yield Section("Moves", tuple(moves), "One to a line.")
    rolls = enumerate(draft.get("rolls", []))
    dice = (
        Field(f"rolls.{i}.dice", roll["name"], help=_only_if(roll), required=True)
        for i, roll in rolls
    )
    yield Section("Rolls", tuple(dice), "Type dice as you would in chat: d20 + Might, 2d6, 4d6kh3.")


def turns_page(draft: Json) -> Iterator[Section]:
    taking_turns = When("turns", ("alternate",))
    hint = "The higher goes first. Leave it empty to toss a coin."
    yield Section(
        "",
        (
            _menu("turns", "Who acts when", TURNS, kind=Kind.ONE),
            Field("initiative", "Initiative", help=hint, placeholder="d20", when=taking_turns),
            Field(
                "initiative_each_round", "Decide it anew each round", Kind.FLAG, when=taking_turns
            ),
        ),
    )


def points_page(draft: Json) -> Iterator[Section]:
    yield Section("", (_POINTS,))


def stat(draft: Json, entry: Json) -> Iterator[Section]:
    yield from term(draft, entry)
    yield _more(Field("is_free", "It takes none of the sheet's points", Kind.FLAG))


def term(draft: Json, entry: Json) -> Iterator[Section]:
    limits = (
        Field(name, label, Kind.INTEGER, minimum=-MAX_STAT, maximum=MAX_STAT, narrow=True)
        for name, label in (("least", "At least"), ("most", "At most"))
    )
    yield Section("", (_name(), *limits, _help()))
    hint = "For a rank or a class. One to a line, each with its number, such as “Knight: 7”."
    yield Section("Choose it by name", (Field("levels", "Levels", Kind.LINES, hint),), folded=True)


def gauge(draft: Json, entry: Json) -> Iterator[Section]:
    start = Field("start", "Starts at", help="A number, a sum of stats, or dice.", placeholder="0")
    yield Section("", (_name(), start))
    hint = "If empty, it never passes its start. One that starts at 0 has no limit."
    yield _more(
        Field("most", "At most", help=hint), Field("below_zero", "It can fall below 0", Kind.FLAG)
    )


def pick(draft: Json, entry: Json) -> Iterator[Section]:
    hint = "One to a line. Leave it empty for a question of yes or no."
    yield Section(
        "",
        (
            _name("Stance"),
            Field("move_names", "Its moves", Kind.LINES, hint),
            Field("no_repeat", "No move may follow itself", Kind.FLAG),
            Field("is_optional", "A player may pick none", Kind.FLAG),
        ),
    )
    others = [name for name in names_in(draft, "picks") if name != entry.get("name")]
    yield _more(
        _help(),
        _menu("spends", "Costs are paid from", names_in(draft, "gauges"), blank="—"),
        _stage("A later stage is a second question within the round."),
        _menu("who", "Who picks", _WHO, help="This matters only if they take turns."),
        _condition("only_if", "Asked only if"),
        Field("count", "How many moves are picked", Kind.INTEGER, minimum=1, maximum=5),
        _menu("among", "Instead, pick among those picked earlier for", others, blank="—"),
        Field("up_to", "Instead, pick a number from 0 up to", help="For a bid: 3, or a gauge."),
    )


def move(draft: Json, entry: Json) -> Iterator[Section]:
    wait = "2 makes it once in three rounds."
    yield Section(
        "",
        (
            _name(),
            _help(),
            Field("cost", "Cost", narrow=True),
            _menu("spends", "Paid from", names_in(draft, "gauges"), blank="—", narrow=True),
            Field("uses", "Uses in a duel", help="A number or a stat. If empty, no limit."),
            Field(
                "wait", "Rounds to wait after it", Kind.INTEGER, wait, minimum=0, maximum=MAX_WAIT
            ),
            _condition("open_if", "Open only if"),
        ),
    )
    hint = (
        "The pick's name stands for this in formulas. If empty, it is the move's place in the list."
    )
    yield _more(
        Field("may_repeat", "It may follow itself, even if the others may not", Kind.FLAG),
        Field("value", "Its number", Kind.QUANTITY, hint),
    )


def table(draft: Json, entry: Json) -> Iterator[Section]:
    picks = [name for name in names_in(draft, "picks") if moves_in(draft, name)]
    yield Section(
        "",
        (
            _menu("rows", "Your pick", picks),
            _menu(
                "columns",
                "Against your foe's",
                picks,
                help="Change one, and save, to see its moves.",
            ),
            _menu("ring", "Fill it in as a ring", _RINGS, blank="No, leave it as it is"),
            Field("ring_gives", "Beating a move gives", initial="Edge", when=When("ring")),
        ),
        "A cell names what you get, such as Edge. Rolls and outcomes can then ask for it, and an "
        "outcome of the same name comes about by itself. Fill in only what is good for you: "
        "your foe reads the same table.",
    )
    grid = "A line for each of your moves: its name, then a cell for each of your foe's, in order."
    legend = "Such as “A = Point”, one to a line. Other signs give nothing. Not needed for names."
    pasted = (
        Field("grid", "The grid", Kind.PARAGRAPH, grid),
        Field("legend", "What its signs give you", Kind.LINES, legend),
    )
    yield Section("Paste the whole table", pasted, folded=True)
    cells = (cell for row in entry.get("cells", {}).values() for cell in row.values())
    known = tuple(
        Choice(name, name) for name in dict.fromkeys([*cells, *names_in(draft, "outcomes")])
    )
    for row, mine in enumerate(moves_in(draft, entry["rows"])):
        columns = enumerate(moves_in(draft, entry["columns"]))
        fields = (
            Field(f"cells.r{row}.c{column}", f"{mine} against {theirs}", choices=known, narrow=True)
            for column, theirs in columns
        )
        yield Section(mine, tuple(fields), folded=True)


def roll(draft: Json, entry: Json) -> Iterator[Section]:
    dice = "Dice, or a sum of earlier rolls such as a margin."
    who = "When both act at once, each fighter is attacker and defender."
    yield Section(
        "",
        (
            _name("Attack"),
            Field("dice", "Dice", help=dice, required=True, placeholder="d20 + Might"),
            _menu("who", "Who rolls it", _WHO, help=who),
        ),
    )
    yield _more(
        _condition(
            "only_if", "Rolled only if", "Of rolls with one name, the first that fits is used."
        ),
        _condition(
            "again_if", "Throw the dice again if", "For ties. All of the stage's rolls are."
        ),
        _stage(),
    )


def outcome(draft: Json, entry: Json) -> Iterator[Section]:
    when = _condition("when", "When", "Such as Attack > Defence. If empty, whenever it is reached.")
    fields = (_name("Hit"), when, Field("line", "What the log says", help=_LINE))
    yield Section("", fields, "“You” is the attacker. When both act at once, it is each in turn.")
    yield from _effects(draft, entry)
    yield _more(Field("goes_on", "Try the later outcomes too", Kind.FLAG), _stage())


def status(draft: Json, entry: Json) -> Iterator[Section]:
    hint = "Its effects come at the end of each of its bearer's turns. It may have none."
    yield Section("", (_name("Stunned"), _help()), hint)
    yield from _effects(draft, entry)


def ending(draft: Json, entry: Json) -> Iterator[Section]:
    counted, asked = When("kind", ("target", "rounds")), When("kind", ("win", "lose", "draw"))
    yield Section(
        "",
        (
            _menu("kind", "The duel ends when", _ENDINGS),
            Field("when", "Condition", required=True, placeholder="Health < 20", when=asked),
            Field("amount", "The target, or the last round", required=True, when=counted),
            Field("lead", "The lead needed, if any", when=counted),
            _menu("gauge", "The gauge that decides", names_in(draft, "gauges")),
            _menu("tie", "If it fits both fighters at once, or the last round ends level", _TIES),
            Field("line", "What the log says", help=_LINE),
        ),
    )


def _effects(draft: Json, entry: Json) -> Iterator[Section]:
    held = len(entry.get("effects", []))
    statuses = tuple(Choice(name, name) for name in names_in(draft, "statuses"))
    rounds = "After this one. If empty, it lasts until it is ended."
    for index in range(MAX_EFFECTS):
        at = f"effects.{index}"

        def doing(*verbs: str, at: str = at) -> When:
            return When(f"{at}.doing", tuple(key for key in DOINGS if key.split()[1] in verbs))

        number = doing("lose", "gain", "set")
        fields = (
            _menu(f"{at}.doing", "What happens", DOINGS, blank="Nothing"),
            Field(
                f"{at}.amount",
                "How much",
                required=True,
                placeholder="d6 + 1",
                when=number,
                narrow=True,
            ),
            _menu(
                f"{at}.number",
                "Of what",
                names_in(draft, "gauges", "stats"),
                when=number,
                narrow=True,
            ),
            Field(
                f"{at}.status",
                "Status",
                choices=statuses,
                required=True,
                when=doing("give", "clear"),
            ),
            Field(f"{at}.rounds", "For how many rounds", help=rounds, when=doing("give")),
        )
        after = When(f"effects.{index - 1}.doing") if index > held else None
        yield Section(f"Effect {index + 1}", fields, folded=index >= max(1, held), when=after)


def _name(example: str = "") -> Field:
    return Field("name", "Name", required=True, placeholder=example)


def _help() -> Field:
    return Field("help", "What players are told")


def _stage(hint: str = "") -> Field:
    return _menu("stage", "When in the round", _STAGES, help=hint)


def _condition(name: str, label: str, hint: str = "") -> Field:
    return Field(name, label, help=hint or "A condition. If empty, always.")


def _only_if(roll: Json) -> str:
    return f"If {roll['only_if']}." if roll.get("only_if") else ""


def _more(*fields: Field) -> Section:
    return Section("More", fields, folded=True)


def _menu(
    name: str,
    label: str,
    among: Mapping[str, str] | Iterable[str],
    *,
    blank: str = "",
    kind: Kind = Kind.MENU,
    **more: Any,
) -> Field:
    """Its first choice is the usual one."""
    labels = among if isinstance(among, Mapping) else {each: each for each in among}
    choices = (*[Choice("", blank)] * bool(blank), *(Choice(*each) for each in labels.items()))
    initial = choices[0].value or None if choices else None
    return Field(name, label, kind, choices=choices, initial=initial, **more)
