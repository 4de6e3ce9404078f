from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0005_npc_seats"),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="returned_because",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="draft",
            name="returned_in",
            field=models.PositiveIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="order",
            name="is_by_former_holder",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="keptdraft",
            name="reason",
            field=models.CharField(
                choices=[
                    ("conflict", "Written on another device or in another tab"),
                    ("late", "Not sealed in time"),
                    ("replaced", "Replaced in the form"),
                    ("undone", "Written after a step that was then undone"),
                    ("pasted", "The story in the turn that you pasted"),
                ],
                max_length=12,
            ),
        ),
    ]
