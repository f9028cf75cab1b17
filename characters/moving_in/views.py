"""The import page, the list of claim links, and the page that a link opens."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from characters.access import character_to_rule_on
from characters.editor import Editor
from characters.models import Claim
from characters.moving_in import services
from characters.moving_in.forms import AnywayForm, ChoicesForm, SourceForm
from characters.moving_in.reading import MOST_CHARACTERS
from characters.views.submissions import IMPORTS
from pbpsite.accounts.access import signed_in
from pbpsite.accounts.forms import SignUpForm
from pbpsite.accounts.views import signed_up
from pbpsite.communities.access import as_gm
from pbpsite.rules.numbers import count
from pbpsite.web.refusals import dead_link, posted, refusals_as_messages, refusals_on
from pbpsite.web.text import absolute_url


def import_characters(request: HttpRequest, slug: str) -> HttpResponse:
    gm, now = as_gm(request, slug), timezone.now()
    form = SourceForm(gm, posted(request), request.FILES)
    labels = [each.label for each in Editor(gm, npc=False, as_gm=True).fields.values()]
    context: dict[str, Any] = {"form": form, "labels": labels, "most": MOST_CHARACTERS}
    if form.is_bound:
        IMPORTS.hit(gm.pk, now)
    if form.is_valid():
        choices, anyway = ChoicesForm(form), "anyway" in request.POST
        with refusals_on(form):
            found = choices.newcomers()
            errors, problems = sum(bool(it.errors) for it in found), sum(bool(it.problems) for it in found)
            context |= {
                "choices": choices,
                "found": found,
                "errors": errors,
                "problems": problems,
                "anyway": AnywayForm(request.POST),
            }
            if "import" in request.POST and not (request.FILES or errors) and (anyway or not problems):
                fields = [(offer.label, offer.long) for offer in choices.new_fields]
                services.import_characters(gm, [(it.content, it.player) for it in found], fields, now)
                messages.success(request, f"Imported {count(len(found), 'character')}.")
                return redirect("characters:claims", slug)
    return render(request, "characters/import.html", context)


@require_safe
@never_cache
def claims(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_gm(request, slug).community
    waiting = Claim.objects.filter(
        character__community=community, character__retired=False, character__withheld=False
    )
    usable = set(waiting.usable().values_list("pk", flat=True))
    links = [
        (each, absolute_url(each.get_absolute_url()) if each.pk in usable else "")
        for each in waiting.select_related("character").order_by("player", "character__folded_name")
    ]
    context = {"links": links, "everyone": "\n".join(f"{each}: {url}" for each, url in links if url)}
    return render(request, "characters/claims.html", context)


@require_POST
def change_link(request: HttpRequest, pk: str) -> HttpResponse:
    character, gm = character_to_rule_on(request, pk)
    if not hasattr(character, "claim"):
        messages.error(request, f"{character} is already {character.member}'s.")
    elif "renew" in request.POST:
        services.renew(character, gm, timezone.now())
        messages.success(request, f"{character} has a new link.")
    else:
        services.revoke(character)
        messages.success(request, f"The link for {character} no longer works.")
    return redirect("characters:claims", gm.community.slug)


@sensitive_post_parameters()
@never_cache
def claim(request: HttpRequest, code: str) -> HttpResponse:
    """One form makes the account, joins the community and takes the character."""
    if not (link := Claim.objects.usable().select_related("character__community").filter(code=code).first()):
        return dead_link(request, services.DEAD_LINK)
    form = None if request.user.is_authenticated else SignUpForm(posted(request))
    if request.method == "POST" and (form is None or signed_up(request, form)):
        with refusals_as_messages(request):
            services.claim(link, signed_in(request), timezone.now())
            messages.success(request, f"{link.character} is yours.")
            return redirect(link.character)
    return render(request, "characters/claim.html", {"form": form, "link": link})
