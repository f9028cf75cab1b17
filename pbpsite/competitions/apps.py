"""The competitions app."""

from django.apps import AppConfig


class CompetitionsConfig(AppConfig):
    name = "pbpsite.competitions"

    def ready(self) -> None:
        from pbpsite.competitions import receivers  # noqa: F401, PLC0415 (importing it connects them)
