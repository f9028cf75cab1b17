"""Addresses of the rules pages and the manual."""

from django.urls import path

from pbpsite.communities.guides import views

app_name = "guides"

urlpatterns = [
    path("c/<slug:slug>/rules/", views.community_rules, name="rules"),
    path("rules/", views.systems, name="systems"),
    path("rules/<slug:key>/", views.system_rules, name="system"),
    path("help/", views.manual_page, {"name": "players"}),
    path("help/<slug:name>/", views.manual_page, name="page"),
]
