"""What the forms of sheets and of the catalog have in common when they are sent."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from characters.models import Status
from characters.models.review import COMMENT_LENGTH
from pbpsite.communities.declared import DeclaredForm
from pbpsite.communities.models import Member
from pbpsite.communities.throttle import Limit, TooFast
from pbpsite.communities.views.refusals import posted
from pbpsite.rules.fields import Text, Values
from pbpsite.rules.problems import Invalid, Refusal

SAVES = Limit("saves", times=300, per=timedelta(minutes=10))


class DecisionForm(DeclaredForm):
    """A GM's answer to a sheet, an application or a proposal."""

    def __init__(self, request: HttpRequest) -> None:
        comment = Text(
            "Comment", COMMENT_LENGTH, multiline=True, optional=True, help="Needed if you return it."
        )
        super().__init__({"comment": comment}, posted(request), check=self._explained)
        self.status = Status.APPROVED if "approve" in request.POST else Status.RETURNED

    def _explained(self, values: Values) -> None:
        if self.status == Status.RETURNED and not values["comment"]:
            raise Invalid.because("Say what should change, so that it can be put right.", "comment")


def based_on(request: HttpRequest) -> int:
    """The revision that the form was drawn from. One that is missing matches nothing."""
    sent = request.POST.get("based_on", "")
    return int(sent) if sent.isdecimal() and len(sent) < 10 else -1


@contextmanager
def saving(form: DeclaredForm) -> Iterator[None]:
    """Whatever stops the save is shown on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.refuse(refusal)
    except TooFast as error:
        form.add_error(None, str(error))


def count_save(member: Member) -> None:
    SAVES.hit(member.pk, timezone.now())


def download(body: bytes | str, name: str, extension: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, f"{slugify(name) or 'export'}.{extension}")
    return HttpResponse(body, content_type=content_type, headers={"Content-Disposition": disposition})
