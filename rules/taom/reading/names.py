"""Finds the fighter, spell or item that a player means, from what that player can see."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.refusals import Refused
from rules.core.spelling import find, key, plain, suggest
from rules.taom.arena import read_cell
from rules.taom.clauses.sources import is_helpful, signature_of
from rules.taom.definitions import Definition
from rules.taom.notation import EXAMPLE, MAX_NAME_LENGTH, read_spell
from rules.taom.reading.fields import pointed
from rules.taom.spells import Spell
from rules.taom.views import View


class Names:
    def __init__(self, view: View) -> None:
        self.view = view
        self.library = view.library
        self.me = view.me
        self._fighters = tuple([each.name for each in view.fighters])

    def fighter(self, written: str, field: str) -> str:
        """By name, or by the cell that they stand on."""
        if name := find(written, self._fighters):
            return name
        if cell := read_cell(written):
            for each in self.view.fighters:
                if each.cell == cell and not each.out:
                    return each.name
            raise Refused(f"Nobody stands on {cell}.", field=field)
        hint = suggest(written, self._fighters)
        raise Refused(f"Nobody in this duel is called “{written[:60]}”.{hint}", field=field)

    def aim(self, written: Sequence[str], field: str) -> tuple[str, ...]:
        """The fighters named, or else the only enemy, if there is only one."""
        if len(written) > 2 * len(self._fighters):
            raise Refused("That is more targets than there are fighters.", field=f"{field}.targets")
        if written:
            return tuple(dict.fromkeys(self.fighter(each, f"{field}.targets") for each in written))
        enemies = self.view.enemies
        standing = [each for each in enemies if not each.out] or enemies
        return (standing[0].name,) if len(standing) == 1 else ()

    def spell(
        self, text: str, targets: Sequence[str], slot: str, field: str, usual: Sequence[str] = ()
    ) -> tuple[Spell, tuple[str, ...]]:
        """The spell without its targets, and its targets: those written, or else the `usual`."""
        try:
            spell = read_spell(self._in_full(text), self.library, self._fighters)
        except Refused as refused:
            raise pointed(refused, f"{slot}.{field}") from None
        named = (*spell.targets, *targets)
        if spell.targets:
            spell = replace(spell, targets=())
        if spell.defence:
            return spell, ()
        return spell, self.aim(named or usual, slot) if named or usual else self.obvious(spell)

    def obvious(self, spell: Spell) -> tuple[str, ...]:
        """Whom a spell is for when nobody is named: its caster if it helps, or the only enemy."""
        helps = self.view.definitions and is_helpful(self.library, spell)
        return (self.me.name,) if helps else self.aim((), "")

    def signature(self, name: str) -> Definition | None:
        return signature_of(name, self.library, self.me, self.view.secrets)

    def in_play(self, written: str) -> str:
        """The name of a spell that has been cast. A whole spell may be pasted for its name."""
        known = [cast.spell.name for cast in self.view.spells]
        known += [name for each in self.view.fighters for name in each.last_cast + each.last_failed]
        name = plain(written)
        bare = name.rpartition("(")[0].strip() or name
        return find(name, known) or find(bare, known) or bare[:MAX_NAME_LENGTH]

    def belonging(self, written: str, field: str) -> str:
        me, secrets = self.me, self.view.secrets
        known = [
            *(each.name for each in (*me.assets, *secrets.assets)),
            *me.weapons,
            *secrets.weapons,
        ]
        if not written.strip():
            raise Refused("Say which one.", field=field)
        return find(written, known) or plain(written)[:MAX_NAME_LENGTH]

    def _in_full(self, text: str) -> str:
        if text.rstrip().endswith(")"):
            return text
        if not text.strip():
            raise Refused(f"Name the spell, as in {EXAMPLE}.")
        if signature := self.signature(text):
            return signature.spell
        secrets = self.view.secrets
        saved = (secrets.anticipation.spell, *secrets.spellbook)
        return next((each for each in saved if key(each.rpartition("(")[0]) == key(text)), text)
