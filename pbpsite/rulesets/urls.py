"""Addresses of set-up, the rules pages and publishing."""

from django.urls import include, path

from pbpsite.rulesets import views

app_name = "rulesets"
in_a_community = [
    path("", views.community_rules, name="rules"),
    path("start/", views.start, name="start"),
    path("import/", views.import_file, name="import"),
    path("words/", views.own_words, name="words"),
    path("publish/", views.publish, name="publish"),
    path("versions/", views.versions, name="versions"),
    path("versions/<int:number>/", views.version, name="version"),
    path("versions/<int:number>.toml", views.version_file, name="version_file"),
    path("versions/<int:number>/go-back/", views.go_back, name="go_back"),
]

urlpatterns = [
    path("c/new/", views.new_community, name="new"),
    path("c/<slug:slug>/rules/", include(in_a_community)),
    path("rules/", views.system_list, name="systems"),
    path("rules/<slug:key>/", views.system_rules, name="system"),
    path("rules/<slug:key>.toml", views.starter_file, name="starter_file"),
]
