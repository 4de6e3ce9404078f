from typing import Any

from django.db import migrations, models


def read_results_again(apps: Any, schema_editor: Any) -> None:
    """Have the sweep visit each tournament once, and mark the duels that it has set aside."""
    apps.get_model("tournaments", "Bout").objects.update(heard=0)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="bout", name="is_set_aside", field=models.BooleanField(default=False)
        ),
        migrations.AddField(
            model_name="tournament",
            name="last_call_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="scoring_version",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="team_play",
            field=models.CharField(
                choices=[
                    ("in_turn", "In turn: each of a team's duels goes to its next member"),
                    ("together", "Together: both teams in one duel"),
                ],
                default="in_turn",
                max_length=10,
                verbose_name="teams fight",
            ),
        ),
        migrations.RunPython(read_results_again, migrations.RunPython.noop),
    ]
