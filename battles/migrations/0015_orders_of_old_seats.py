from django.apps.registry import Apps
from django.db import migrations


def give_to_characters(apps: Apps, _editor: object) -> None:
    """Each character takes the orders of the last battle in which it had any. Every seat keeps its own."""
    seats = apps.get_model("battles", "Seat").objects.filter(npc=False, orders__isnull=False)
    for character, orders in dict(seats.order_by("pk").values_list("character", "orders")).items():
        apps.get_model("characters", "Character").objects.filter(pk=character).update(orders=orders)


class Migration(migrations.Migration):
    dependencies = [("battles", "0014_automatic_moves"), ("characters", "0009_orders_and_tactics")]

    operations = [migrations.RunPython(give_to_characters, migrations.RunPython.noop)]
