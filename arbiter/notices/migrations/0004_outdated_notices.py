import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0001_initial"),
        ("notices", "0003_channels"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="duel",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="notices",
                to="duels.duel",
            ),
        ),
        migrations.AddField(
            model_name="notice",
            name="is_outdated",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="notice",
            name="sent_by",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="mute",
            name="kind",
            field=models.CharField(
                choices=[
                    ("move", "It is my move"),
                    ("reminder", "My deadline is near"),
                    ("clock", "My deadline moves, or I miss it"),
                    ("ruling", "A ruling, an answer or a change of seats concerns me"),
                    ("result", "A duel of mine has a result"),
                    ("challenge", "I am challenged, or offered something"),
                    ("story", "Someone adds to the story of my duel"),
                    ("talk", "Someone talks in my duel"),
                    ("whisper", "Someone whispers to me"),
                    ("approval", "My sheet or my proposal is answered"),
                    ("tournament", "News of my tournaments"),
                    ("storyteller", "I am needed as a storyteller"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="notice",
            name="kind",
            field=models.CharField(
                choices=[
                    ("move", "It is my move"),
                    ("reminder", "My deadline is near"),
                    ("clock", "My deadline moves, or I miss it"),
                    ("ruling", "A ruling, an answer or a change of seats concerns me"),
                    ("result", "A duel of mine has a result"),
                    ("challenge", "I am challenged, or offered something"),
                    ("story", "Someone adds to the story of my duel"),
                    ("talk", "Someone talks in my duel"),
                    ("whisper", "Someone whispers to me"),
                    ("approval", "My sheet or my proposal is answered"),
                    ("tournament", "News of my tournaments"),
                    ("storyteller", "I am needed as a storyteller"),
                ],
                max_length=12,
            ),
        ),
        migrations.AddIndex(
            model_name="notice",
            index=models.Index(
                condition=models.Q(("send_at__isnull", False)),
                fields=["send_at"],
                name="notices_to_send",
            ),
        ),
    ]
