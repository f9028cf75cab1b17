"""Addresses of the builder."""

from django.urls import include, path

from pbpsite.rulesets.builder.views import bench, editing, first_run

app_name = "builder"
pages = [
    path("", editing.home, name="home"),
    path("questions/", first_run.questions, name="questions"),
    path("bench/", bench.front, name="bench"),
    path("bench/odds/", bench.odds, name="odds"),
    path("bench/fight/", bench.fight, name="fight"),
    path("arrange/", editing.arrange, name="arrange"),
    path("edit/<path:address>/", editing.part, name="part"),
    path("remove/<path:address>/", editing.remove, name="remove"),
]

urlpatterns = [path("c/<slug:slug>/rules/draft/", include(pages))]
