"""The administrator's page: paste a link, see what it names, withhold it; or restore."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from pbpsite.accounts.access import as_administrator
from pbpsite.site.models import Withholding
from pbpsite.site.moderation import services
from pbpsite.site.moderation.links import subject_of
from pbpsite.site.moderation.subjects import Subject
from pbpsite.web.paging import newest_first
from pbpsite.web.refusals import posted

PAGE = 50


class LinkForm(forms.Form):
    link = forms.CharField(
        label="A link, or an account's name",
        max_length=500,
        help_text="To a roll, request, battle entry, battle, character, picture, catalog entry, "
        "ledger entry, encounter, ladder, tournament or community. Add settings/profiles/ to a community's "
        "link for its profile labels, or settings/posts/ for the heading of its posts.",
    )

    def clean_link(self) -> Subject:
        if subject := subject_of(self.cleaned_data["link"]):
            return subject
        raise forms.ValidationError("That is neither a link to something on this site nor an account's name.")


class CopiesForm(forms.Form):
    copies = forms.BooleanField(required=False, initial=True)

    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.fields["copies"].label = f"Its name is abusive, so also withhold {subject.copies}"


@never_cache
def page(request: HttpRequest) -> HttpResponse:
    administrator, form = as_administrator(request), LinkForm(posted(request))
    subject = form.cleaned_data["link"] if form.is_valid() else None
    if subject and "confirm" in request.POST:
        services.withhold(subject, administrator, timezone.now(), copies="copies" in request.POST)
        messages.success(request, f"The {subject.kind.lower()} is withheld.")
        return redirect("withholding")
    records = newest_first(request, Withholding.objects.select_related("by"), PAGE)
    context = {"form": form, "subject": subject, "copies": subject and CopiesForm(subject), "page": records}
    return render(request, "site/withholding.html", context)


@require_POST
def restore(request: HttpRequest, pk: int) -> HttpResponse:
    as_administrator(request)
    if record := Withholding.objects.filter(pk=pk).first():
        services.restore(record, timezone.now())
        messages.success(request, f"The {record.kind.lower()} is restored.")
    return redirect("withholding")
