import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import arbiter.fields


class Migration(migrations.Migration):
    dependencies = [
        ("duels", "0002_duel_spectators_may_talk"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="draft",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="draft",
            name="guest_key_hash",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="draft",
            name="prose",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="draft",
            name="seal",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="draft",
            name="tab",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="draft",
            name="version",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.CreateModel(
            name="KeptDraft",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("guest_key_hash", models.CharField(blank=True, max_length=64)),
                ("step", models.PositiveIntegerField()),
                ("prose", models.TextField(blank=True)),
                ("typed", arbiter.fields.VerbatimJSONField(null=True)),
                ("order", arbiter.fields.VerbatimJSONField(null=True)),
                ("saved_at", models.DateTimeField(auto_now=True)),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("conflict", "Written on another device or in another tab"),
                            ("late", "Not sealed in time"),
                            ("replaced", "Replaced in the form"),
                            ("pasted", "The story in the turn that you pasted"),
                        ],
                        max_length=12,
                    ),
                ),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "seat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="kept_drafts",
                        to="duels.seat",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
