"""The count of battles that wait on the reader, for every page's header."""

from typing import Any

from django.http import HttpRequest

from battles.models import Wait


def waiting(request: HttpRequest) -> dict[str, Any]:
    return {"waiting_count": lambda: len(set(Wait.objects.on(request.user.pk or 0).values_list("battle")))}
