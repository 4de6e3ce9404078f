"""A game's rules page."""

from collections.abc import Iterable, Iterator

from rules.core.system import Chapter, Rule
from rules.core.wording import cited, listing
from rules.house.game import MAX_TURNS, ROUNDS_RULE, SHEET_RULE, Game, Stage
from rules.house.rulebook import parts
from rules.house.rulebook.picks import move_words, pick_words, table_words
from rules.house.sheets import spending

_GENERAL = (
    "Of the outcomes, the first that holds for you comes about. Amounts are worked out before "
    "any is applied, gains come before losses, and an amount below 0 counts as 0.",
    f"Endings are tried in order when a turn is over. After {MAX_TURNS} turns any duel is a draw.",
)


def rulebook(game: Game) -> list[Chapter]:
    definition = game.definition
    turns, dice = " ".join(parts.turn_words(game)), " ".join(parts.dice_words(game))
    opening = [_rule(ROUNDS_RULE, [turns, dice, *_GENERAL])]
    numbers = [line for s in (*definition.stats, *definition.terms) for line in parts.stat_words(s)]
    if definition.terms:
        numbers.append(f"The challenge sets {listing(term.name for term in definition.terms)}.")
    opening.append(_rule(SHEET_RULE, [*numbers, spending(game)] if numbers else ["Just a name."]))
    opening += [_rule(g.rule, [" ".join(parts.gauge_words(g))]) for g in game.gauges.values()]
    statuses = (_rule(s.rule, parts.status_words(game, s)) for s in game.statuses.values())
    endings = (_rule(each.rule, [" ".join(parts.ending_words(each))]) for each in game.endings)
    chapters = [
        Chapter("The duel", tuple(opening)),
        *(Chapter(_title(game, stage), tuple(_stage(game, stage))) for stage in game.stages),
        Chapter("Statuses", tuple(statuses)),
        Chapter("How it ends", tuple(endings)),
    ]
    return [chapter for chapter in chapters if chapter.rules]


def _title(game: Game, stage: Stage) -> str:
    if stage is game.stages[0]:
        return "A turn" if game.alternates else "A round"
    return f"Then: {listing(pick.name for pick in stage.picks)}" if stage.picks else "After that"


def _stage(game: Game, stage: Stage) -> Iterator[Rule]:
    for pick in stage.picks:
        yield _rule(pick.rule, [" ".join(pick_words(game, pick))])
        for move in (move for move in pick.moves if move.rule != pick.rule):
            words = " ".join(move_words(game, pick, move))
            yield _rule(move.rule, [words or f"A choice for {pick.name}."])
    for table in stage.tables:
        yield _rule(table.rule, table_words(table))
    for rule in dict.fromkeys(roll.rule for roll in stage.rolls):
        alike = (roll for roll in stage.rolls if roll.rule == rule)
        yield _rule(rule, [" ".join(parts.roll_words(game, roll)) for roll in alike])
    for outcome in stage.outcomes:
        yield _rule(outcome.rule, [" ".join(parts.outcome_words(game, outcome))])


def _rule(rule: str, paragraphs: Iterable[str]) -> Rule:
    return Rule(rule, cited(rule), "\n\n".join(filter(None, paragraphs)))
