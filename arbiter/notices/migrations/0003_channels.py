from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("notices", "0002_story_kinds")]

    operations = [
        migrations.RemoveIndex("notice", "notices_to_email"),
        migrations.RenameField("notice", "email_at", "send_at"),
    ]
