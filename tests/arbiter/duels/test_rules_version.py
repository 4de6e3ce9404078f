"""A running duel that began under earlier rules takes their version wherever it goes."""

from msgspec.structs import replace

from arbiter.duels.selectors.scripts import script_of, script_with_secrets
from arbiter.duels.services.importing import import_duel
from rules.core.script import read_script
from tests.rules.spell_duel.test_version_1 import SCRIPT


def test_its_scripts_name_the_version_only_if_it_is_an_earlier_one(chronicle):
    old, new = (
        import_duel(chronicle=chronicle, script=script, players={})
        for script in (replace(read_script(SCRIPT), rules_version=1), read_script(SCRIPT))
    )

    assert (old.rules_version, new.rules_version) == (1, 2)
    assert (script_of(old).rules_version, script_with_secrets(old).rules_version) == (1, 1)
    assert script_of(new).rules_version is None
