"""The battles app."""

from django.apps import AppConfig


class BattlesConfig(AppConfig):
    name = "battles"

    def ready(self) -> None:
        from battles import receivers  # noqa: F401, PLC0415 (importing it connects them)
