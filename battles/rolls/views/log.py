"""A community's roll log, its exports and its fairness page."""

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from battles.rolls.audit import records_of
from battles.rolls.forms import LogForm
from battles.rolls.presenters import charts, exports
from battles.rolls.presenters.log import SCAN, Log
from battles.rolls.presenters.outcome import read_outcome
from pbpsite.communities.access import Reader, as_reader
from pbpsite.dice.proof.streams import write_stream
from pbpsite.web.downloads import long_download


@require_safe
def listing(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    form, log = _filtered(request, reader, gm=reader.is_gm)
    if log is None:
        return render(request, "rolls/log.html", {"form": form}, status=400)
    page = log.page(form.cleaned_data["before"])
    rolls = [read_outcome(row, gm=reader.is_gm) for row in page.rows]
    context = {"form": form, "log": log, "rolls": rolls, "before": page.before, "scan": SCAN}
    return render(request, "rolls/log.html", context)


@require_safe
def export(request: HttpRequest, slug: str, ending: str) -> StreamingHttpResponse:
    _, log = _filtered(request, as_reader(request, slug), gm=False)
    if log is None:
        raise Http404
    write = exports.as_csv if ending == "csv" else exports.as_json
    return long_download(write(log), f"{slug}-rolls.{ending}")


@require_safe
def stream(request: HttpRequest, slug: str, id: str) -> StreamingHttpResponse:  # noqa: A002
    found = get_object_or_404(as_reader(request, slug).community.streams, pk=id)
    return long_download(write_stream(roll.record() for roll in records_of(found)), f"stream-{id}.json")


@require_safe
def fairness(request: HttpRequest, slug: str) -> HttpResponse:
    reader = as_reader(request, slug)
    form, log = _filtered(request, reader, gm=False)
    if log is None:
        raise Http404
    streams = reader.community.streams.filter(member=log.member) if log.member else reader.community.streams
    faces = charts.faces(list(streams.values_list("faces", flat=True)))
    return render(request, "rolls/fairness.html", {"form": form, "charts": faces})


def _filtered(request: HttpRequest, reader: Reader, *, gm: bool) -> tuple[LogForm, Log | None]:
    form = LogForm(reader.community, request.GET)
    valid = form.is_valid()
    data = form.cleaned_data
    if "character" in form.errors or (data["character"] and data["character"].npc and not reader.is_gm):
        raise Http404
    if not valid:
        return form, None
    return form, Log(reader.community, data["member"], data["character"], data["kind"], data["text"], gm)
