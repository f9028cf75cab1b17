"""Addresses of the rules pages."""

from django.urls import path

from pbpsite.rulesets import views

app_name = "rulesets"

urlpatterns = [
    path("c/<slug:slug>/rules/", views.community_rules, name="rules"),
    path("rules/", views.systems, name="systems"),
    path("rules/<slug:key>/", views.system_rules, name="system"),
]
