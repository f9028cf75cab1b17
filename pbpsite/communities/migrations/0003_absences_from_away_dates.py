from datetime import UTC, datetime, time, timedelta

from django.db import migrations
from django.db.migrations.state import StateApps


def record_absences(apps: StateApps, editor: object) -> None:
    """No account has a time zone yet, so each day lasts while it is that day anywhere."""
    for member in apps.get_model("communities", "Member").objects.exclude(away_until=None):
        start = member.joined_at
        if member.away_from and member.away_from > start.date():
            start = datetime.combine(member.away_from, time.min, UTC) - timedelta(hours=14)
        end = datetime.combine(member.away_until, time.min, UTC) + timedelta(days=1, hours=12)
        member.absences.create(starts_at=start, ends_at=end)


class Migration(migrations.Migration):
    dependencies = [("communities", "0002_time_zones")]
    operations = [migrations.RunPython(record_absences, migrations.RunPython.noop)]
