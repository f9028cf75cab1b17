"""The owner's page for how posts look."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec.structs import replace

from battles.forms.post_style import PostStyleForm
from battles.presenters.sample_post import sample_post
from battles.services import forum
from pbpsite import posts
from pbpsite.communities.access import as_owner
from pbpsite.web.links import absolute_url
from pbpsite.web.refusals import posted


def edit(request: HttpRequest, slug: str) -> HttpResponse:
    community = as_owner(request, slug).community
    form = PostStyleForm(community, posted(request))
    if form.is_valid() and "preview" not in request.POST:
        forum.set_style(community, *form.settings)
        messages.success(request, "Posts now look like this.")
        return redirect("battles:post_style", slug)
    style, dialect = form.settings
    lines = sample_post(community.system, style, absolute_url(community.get_absolute_url()))
    shown = style if dialect in ("bbcode", "html") else replace(style, bold_colour="", working_colour="")
    context = {
        "form": form,
        "tab": "settings",
        "drawn": "" if dialect == "plain" else posts.render(lines, "html", shown),
        "text": posts.render(lines, dialect, style),
    }
    return render(request, "battles/post_style.html", context)
