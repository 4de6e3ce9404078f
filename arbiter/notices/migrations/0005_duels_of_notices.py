from typing import Any

from django.db import migrations


def name_duels(apps: Any, schema_editor: Any) -> None:
    """Link each notice to the duel in its key, so that it can be retracted with the duel's."""
    notices = apps.get_model("notices", "Notice").objects
    keys = notices.filter(key__startswith="duel ").values_list("pk", "key")
    duels = {str(pk) for pk in apps.get_model("duels", "Duel").objects.values_list("pk", flat=True)}
    linked = [
        notices.model(pk=pk, duel_id=int(duel))
        for pk, key in keys
        if (duel := key.split()[1]) in duels
    ]
    notices.bulk_update(linked, ["duel"], batch_size=200)


def keep_quiet(apps: Any, schema_editor: Any) -> None:
    """Someone who wants no email even for their move gets none of the new kinds."""
    mutes = apps.get_model("notices", "Mute")
    quiet = list(mutes.objects.filter(kind="move").values_list("user", flat=True))
    mutes.objects.bulk_create(
        mutes(user_id=user, kind=kind) for user in quiet for kind in ("clock", "ruling", "approval")
    )


class Migration(migrations.Migration):
    dependencies = [("notices", "0004_outdated_notices")]

    operations = [
        migrations.RunPython(name_duels, migrations.RunPython.noop),
        migrations.RunPython(keep_quiet, migrations.RunPython.noop),
    ]
