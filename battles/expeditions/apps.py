"""The expeditions app."""

from django.apps import AppConfig


class ExpeditionsConfig(AppConfig):
    name = "battles.expeditions"

    def ready(self) -> None:
        from battles.expeditions import receivers  # noqa: F401, PLC0415 (importing it connects them)
