"""The root of all addresses. Each app's list holds full paths, and the busiest come first."""

from django.urls import include, path

from pbpsite.ops.views import healthz

handler400 = "pbpsite.web.errors.bad_request"

urlpatterns = [
    path("", include("battles.rolls.urls")),
    path("", include("pbpsite.cards.urls")),
    path("", include("pbpsite.communities.urls")),
    path("", include("pbpsite.rulesets.urls")),  # before /c/<slug>/, which would swallow /c/new/
    path("", include("battles.urls")),
    path("", include("battles.expeditions.urls")),
    path("", include("pbpsite.competitions.urls")),
    path("", include("pbpsite.rulesets.builder.urls")),
    path("", include("pbpsite.appearance.urls")),
    path("", include("pbpsite.site.urls")),
    path("", include("pbpsite.api.urls")),
    path("", include("pbpsite.notifications.urls")),
    path("account/", include("pbpsite.accounts.urls")),
    path("", include("characters.urls")),
    path("", include("characters.catalog.urls")),
    path("", include("characters.purses.urls")),
    path("", include("characters.shop.urls")),
    path("", include("battles.rewards.urls")),
    path("healthz", healthz, name="healthz"),
]
