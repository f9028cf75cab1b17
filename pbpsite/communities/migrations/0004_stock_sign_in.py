from django.contrib.auth import BACKEND_SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.db import migrations
from django.db.migrations.state import StateApps


def name_the_stock_backend(apps: StateApps, editor: object) -> None:
    """Django signs out a session that names a backend which is no longer listed."""
    store = SessionStore()
    for session in apps.get_model("sessions", "Session").objects.iterator():
        data = store.decode(session.session_data)
        if BACKEND_SESSION_KEY in data:
            data[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
            session.session_data = store.encode(data)
            session.save()


class Migration(migrations.Migration):
    dependencies = [("communities", "0003_absences_from_away_dates"), ("sessions", "0001_initial")]
    operations = [migrations.RunPython(name_the_stock_backend, migrations.RunPython.noop)]
