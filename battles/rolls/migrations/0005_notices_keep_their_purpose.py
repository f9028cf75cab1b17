"""A GM's withholding used to rewrite a request's notices. They get their words back, behind a flag."""

from typing import Any

from django.db import migrations
from django.db.models import TextField, Value
from django.db.models.functions import Replace


def put_back(apps: Any, schema_editor: Any) -> None:
    notices = apps.get_model("communities", "Notice").objects
    for code, purpose in (
        apps.get_model("rolls", "RollRequest").objects.filter(withheld=True).values_list("code", "purpose")
    ):
        text = Replace(
            "text", Value("A request whose purpose is withheld"), Value(purpose), output_field=TextField()
        )
        notices.filter(url__regex=f"/{code}/?$").update(text=text, withheld_by_gm=True)


class Migration(migrations.Migration):
    dependencies = [("communities", "0012_notices_withheld_by_gm"), ("rolls", "0004_withholding_flags")]

    operations = [migrations.RunPython(put_back, migrations.RunPython.noop)]
