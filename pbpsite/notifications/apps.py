"""The notifications app."""

from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "pbpsite.notifications"

    def ready(self) -> None:
        from pbpsite.notifications import receivers  # noqa: F401, PLC0415 (importing it connects them)
