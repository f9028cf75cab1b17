"""The count of battles that wait on the reader, for every page's header."""

from typing import Any

from django.http import HttpRequest

from battles.models import Wait
from pbpsite.web.prepared import Prepared, Slot

WAITING = Prepared(lambda: Wait.objects.on(Slot("user")).values_list("battle").distinct())


def waiting(request: HttpRequest) -> dict[str, Any]:
    return {"waiting_count": lambda: len(WAITING.all(user=request.user.pk or 0))}
