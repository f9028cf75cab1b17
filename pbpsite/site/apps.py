"""The site app."""

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "pbpsite.site"

    def ready(self) -> None:
        from pbpsite.site import receivers  # noqa: F401, PLC0415 (importing it connects them)
