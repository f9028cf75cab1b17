"""Addresses of set-up, the rules pages and publishing."""

from django.urls import include, path

from pbpsite.rulesets.views import pages, publishing, setup

app_name = "rulesets"
in_a_community = [
    path("", pages.community_rules, name="rules"),
    path("start/", setup.start, name="start"),
    path("import/", setup.import_file, name="import"),
    path("words/", publishing.own_words, name="words"),
    path("publish/", publishing.publish, name="publish"),
    path("versions/", publishing.versions, name="versions"),
    path("versions/<int:number>/", publishing.version, name="version"),
    path("versions/<int:number>.toml", pages.version_file, name="version_file"),
    path("versions/<int:number>/go-back/", publishing.go_back, name="go_back"),
]

urlpatterns = [
    path("c/new/", setup.new, name="new"),
    path("c/<slug:slug>/rules/", include(in_a_community)),
    path("rules/", pages.systems, name="systems"),
    path("rules/<slug:key>/", pages.system_rules, name="system"),
    path("rules/<slug:key>.toml", pages.starter_file, name="starter_file"),
]
