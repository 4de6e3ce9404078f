"""The files that users download, as a release writes them: chronicles, sheets and workshops."""

import gzip

from arbiter.chronicles.models import Chronicle, Role
from rules.core.registry import find_system
from tests.cast import client_of


def keep_files(folder, user):
    folder.mkdir()
    client = browser_of(user)

    def keep(name, answer):
        assert answer.status_code == 200, name
        (folder / f"{name}.json.gz").write_bytes(gzip.compress(answer.content))

    for chronicle in Chronicle.objects.all():
        chronicle.memberships.update_or_create(user=user, defaults={"role": Role.OWNER})
        at = f"/chronicles/{chronicle.pk}"
        running = [duel.pk for duel in chronicle.duels.filter(status="running")]
        keep(f"chronicle-{chronicle.pk}", client.post(f"{at}/export/", {"with_secrets": running}))
        for sheet in chronicle.sheets.filter(owner__is_active=True):
            file = browser_of(sheet.owner).get(f"/sheets/{sheet.pk}/export/")
            keep(f"sheet-{sheet.system}", file)
        for own in chronicle.definitions.all():
            if find_system(own.system).workshop:
                keep(f"workshop-{own.system}", client.get(f"{at}/workshop/{own.system}/export/"))
            else:
                keep(f"game-{own.system}", client.get(f"/games/{own.pk}/export/"))


def browser_of(user):
    client = client_of(user)
    client.defaults["SERVER_NAME"] = "localhost"
    return client
