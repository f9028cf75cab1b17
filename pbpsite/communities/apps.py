"""The communities app."""

from django.apps import AppConfig


class CommunitiesConfig(AppConfig):
    name = "pbpsite.communities"

    def ready(self) -> None:
        from pbpsite.communities import receivers  # noqa: F401, PLC0415 (importing it connects them)
