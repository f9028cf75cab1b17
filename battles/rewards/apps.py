"""The rewards app."""

from django.apps import AppConfig


class RewardsConfig(AppConfig):
    name = "battles.rewards"

    def ready(self) -> None:
        from battles.rewards import receivers  # noqa: F401, PLC0415 (importing it connects them)
