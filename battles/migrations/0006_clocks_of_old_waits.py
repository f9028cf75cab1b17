from django.db import migrations
from django.db.migrations.state import StateApps


def set_clocks(apps: StateApps, editor: object) -> None:
    """Each wait keeps the time that it was given, less any that its member is away or a dispute is open."""
    for wait in apps.get_model("battles", "Wait").objects.exclude(due_at=None):
        wait.time_left, wait.read_at = wait.due_at - wait.since, wait.since
        stops = list(wait.member.absences.values_list("starts_at", "ends_at"))
        if wait.battle.disputes.filter(upheld=None).exists():
            wait.hold = "ruling"
            stops.append((wait.since, wait.since + wait.time_for_rulings))
        reached = wait.since
        for start, end in sorted(stops):
            if wait.check_at and start <= wait.due_at and end > reached:
                wait.due_at += end - max(start, reached)
                reached = end
        wait.save()


class Migration(migrations.Migration):
    dependencies = [("battles", "0005_clocks"), ("communities", "0003_absences_from_away_dates")]
    operations = [migrations.RunPython(set_clocks, migrations.RunPython.noop)]
