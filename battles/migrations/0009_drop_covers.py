from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("battles", "0008_put_originals_back")]
    operations = [migrations.DeleteModel("Cover")]
