from django.db import migrations
from django.db.migrations.state import StateApps


def group_into_posts(apps: StateApps, editor: object) -> None:
    """Each unbroken run of one member's entries, with the orders and deadlines that followed."""
    entries = apps.get_model("battles", "LogEntry").objects
    for battle in apps.get_model("battles", "Battle").objects.filter(head__gte=0).only("host").iterator():
        told = entries.filter(battle=battle).exclude(kind="note")
        runs: list[tuple[int, int]] = []
        for number, kind, author in told.order_by("number").values_list("number", "kind", "author"):
            if not runs or (kind not in ("order", "deadline") and author != runs[-1][0]):
                runs.append((author or battle.host_id, number))
        ends = [first for _, first in runs[1:]]
        for (poster, first), end in zip(runs, [*ends, 2**31 - 1], strict=True):
            told.filter(number__gte=first, number__lt=end).update(poster=poster, post=first)
        poster, first = runs[-1]
        battle.open_posts = {str(poster): {"number": first}}
        battle.save(update_fields=["open_posts"])


class Migration(migrations.Migration):
    dependencies = [("battles", "0003_posts")]

    operations = [migrations.RunPython(group_into_posts)]
