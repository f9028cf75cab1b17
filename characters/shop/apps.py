"""The shop app."""

from django.apps import AppConfig


class ShopConfig(AppConfig):
    name = "characters.shop"

    def ready(self) -> None:
        from characters.shop import receivers  # noqa: F401, PLC0415 (importing it connects them)
