"""The root of all addresses. Each app's list holds full paths, and the busiest come first."""

from django.urls import include, path

from pbpsite.health import healthz

handler400 = "pbpsite.error_pages.bad_request"

urlpatterns = [
    path("", include("battles.rolls.urls")),
    path("", include("pbpsite.communities.urls")),  # before /c/<slug>/, which would swallow /c/new/
    path("", include("battles.urls")),
    path("", include("characters.urls")),
    path("", include("characters.catalog.urls")),
    path("", include("pbpsite.communities.guides.urls")),
    path("healthz", healthz, name="healthz"),
]
