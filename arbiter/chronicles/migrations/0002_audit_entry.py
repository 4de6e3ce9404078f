import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("chronicles", "0001_initial")]

    operations = [
        migrations.AlterModelTable(name="deed", table="chronicles_deed"),
        migrations.RenameModel(old_name="Deed", new_name="AuditEntry"),
        migrations.AlterModelOptions(
            name="auditentry", options={"ordering": ["-pk"], "verbose_name_plural": "audit log"}
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="chronicle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="audit_entries",
                to="chronicles.chronicle",
            ),
        ),
    ]
