"""The forms in which a storyteller makes a house game, a page for each piece of it."""

from collections.abc import Callable, Sequence

from rules.core.codec import Json
from rules.core.designers import Designer, Finding, Page, Topic
from rules.core.refusals import Refused
from rules.house.building.compiling import build, read_game, source_of
from rules.house.designer import changes, outline, pages
from rules.house.designer.renaming import carried
from rules.house.samples import sample_script, shipped
from rules.house.sheets import read_terms
from rules.house.trials import try_game

_QUICK_EFFORT = 0.1


class HouseDesigner(Designer):
    def templates(self) -> Sequence[Json]:
        return shipped("templates")

    def read_draft(self, draft: Json) -> Json:
        return changes.well_named(draft)

    def faults(self, draft: Json) -> Sequence[str]:
        return [outline.placed(draft, fault) for fault in build(source_of(draft))[1]]

    def outline(self, draft: Json) -> Sequence[Topic]:
        return outline.outline(draft)

    def page(self, draft: Json, page: str) -> Page | None:
        return pages.page_of(draft, page)

    def change(self, draft: Json, page: str, filled: Json) -> tuple[Json, str]:
        return changes.change(draft, page, filled)

    def remove(self, draft: Json, page: str) -> Json:
        return changes.remove(draft, page)

    def move_up(self, draft: Json, page: str) -> Json:
        return changes.move_up(draft, page)

    def carry_sheet(self, sheet: Json, old: Json, new: Json) -> Json:
        stats = carried(sheet.get("stats", {}), old, new, "stats")
        return {"stats": stats} if stats else {}

    def carry_options(self, options: Json, old: Json, new: Json) -> Json:
        terms = carried(options, old, new, "terms")
        try:
            return read_terms(read_game(new), terms)
        except Refused:
            return read_terms(read_game(new), {})

    def sample(self, definition: Json, seed: str) -> Json:
        return sample_script(read_game(definition), seed)

    def try_out(
        self,
        definition: Json,
        *,
        is_thorough: bool,
        between_steps: Callable[[], None] = lambda: None,
    ) -> Sequence[Finding]:
        return try_game(read_game(definition), 1 if is_thorough else _QUICK_EFFORT, between_steps)
