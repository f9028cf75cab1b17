"""The live cards app."""

from django.apps import AppConfig


class CardsConfig(AppConfig):
    name = "pbpsite.cards"

    def ready(self) -> None:
        from pbpsite.cards import receivers  # noqa: F401, PLC0415 (importing it connects them)
