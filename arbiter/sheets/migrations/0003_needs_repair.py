from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("sheets", "0002_profiles"),
    ]

    operations = [
        migrations.AddField(
            model_name="sheet",
            name="needs_repair",
            field=models.BooleanField(default=False),
        ),
    ]
