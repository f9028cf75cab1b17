"""What a view needs round a form: what was sent, and a refusal shown where the reader is looking."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from pbpsite.rules.problems import Refusal
from pbpsite.web.forms.declared import DeclaredForm
from pbpsite.web.limits import TooFast
from pbpsite.web.paging import number_in


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, an empty POST still counts."""
    return request.POST if request.method == "POST" else None


def based_on(request: HttpRequest) -> int:
    """The revision that the form was drawn from. One that is missing matches nothing."""
    revision = number_in(request.POST.get("based_on", ""))
    return -1 if revision is None else revision


@contextmanager
def refusals_on(form: BaseForm, field: str | None = None) -> Iterator[None]:
    """Whatever stops the block is shown on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(form, DeclaredForm):
            form.refuse(refusal)  # each problem beside the field that it names
        else:
            form.add_error(field, str(refusal))
    except TooFast as error:
        form.add_error(None, str(error))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def dead_link(request: HttpRequest, reason: str) -> HttpResponse:
    context = {"title": "This link no longer works", "reason": reason}
    return render(request, "problem.html", context, status=404)
