"""The world is built once for the package, and whatever a test does to it is rolled back."""

from contextlib import contextmanager

import pytest
from django.db import transaction
from django.utils import timezone

from pbpsite.ops.services import health
from tests.promises.world import World


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


@pytest.fixture(scope="package")
def built_world(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), rolled_back():
        yield World()


@pytest.fixture
def world(built_world, db):
    health.beat("jobs", timezone.now())
    return built_world
