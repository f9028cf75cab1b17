"""The API app."""

from django.apps import AppConfig


class ApiConfig(AppConfig):
    name = "pbpsite.api"

    def ready(self) -> None:
        from pbpsite.api import receivers  # noqa: F401, PLC0415 (importing it connects them)
