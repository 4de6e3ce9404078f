"""Items, abilities and statuses come and go: they are revealed, worn out and lost."""

from msgspec.structs import replace

from rules.taom.cloaks import cloak, uncloaked
from rules.taom.definitions import Definition, Kind
from rules.taom.engine.actors import Actor
from rules.taom.engine.fight import Fight
from rules.taom.state import Asset


def reveal(fight: Fight, actor: Actor, definition: Definition) -> None:
    """T36: a cloaked BOSS ability shows itself when it is used."""
    asset = Asset(definition.kind, definition.name)
    if not definition.cloaked or asset not in actor.secrets.assets:
        return
    cloaks = list(actor.now.cloaks)
    cloaks.remove(cloak(definition))
    _uncloak(fight, actor, asset)
    actor.set(cloaks=tuple(cloaks))
    fight.tell("revealed", f"{actor.name} reveals {uncloaked(definition)}", actor, "T36")


def draw(fight: Fight, actor: Actor, name: str) -> bool:
    """T37: bring a cloaked item or weapon into the open, if there is one of that name."""
    if (asset := Asset(Kind.ITEM, name)) in actor.secrets.assets:
        _uncloak(fight, actor, asset)
    elif name in actor.secrets.weapons:
        weapons = tuple(each for each in actor.secrets.weapons if each != name)
        actor.secrets = replace(actor.secrets, weapons=weapons)
        actor.set(weapons=(*actor.now.weapons, name))
        actor.disclose(name)
    else:
        return False
    return True


def wear(fight: Fight, actor: Actor, definition: Definition) -> None:
    """Count one use of something that has only so many."""
    assets = list(actor.now.assets)
    if (index := _place(assets, definition)) is None:
        return
    assets[index] = replace(assets[index], used=assets[index].used + 1)
    if assets[index].used >= definition.uses:
        del assets[index]
        text = f"{actor.name}'s {definition.name} is used up."
        fight.tell_action("used_up", text, actor, definition.rule)
    actor.equip(fight.library, assets=tuple(assets))


def lose(fight: Fight, actor: Actor, definition: Definition) -> None:
    if definition.kind is Kind.STATUS:
        statuses = tuple(each for each in actor.now.statuses if each.name != definition.name)
        actor.equip(fight.library, statuses=statuses)
        return
    assets = list(actor.now.assets)
    if (index := _place(assets, definition)) is not None:
        del assets[index]
        actor.equip(fight.library, assets=tuple(assets))


def _uncloak(fight: Fight, actor: Actor, asset: Asset) -> None:
    hidden = list(actor.secrets.assets)
    hidden.remove(asset)
    actor.secrets = replace(actor.secrets, assets=tuple(hidden))
    actor.equip(fight.library, assets=(*actor.now.assets, asset))
    actor.disclose(asset.name)


def _place(assets: list[Asset], definition: Definition) -> int | None:
    wanted = definition.kind, definition.name
    return next((n for n, each in enumerate(assets) if (each.kind, each.name) == wanted), None)
