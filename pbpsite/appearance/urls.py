"""Addresses of pictures and themes."""

from django.urls import path, re_path

from pbpsite.appearance import views
from pbpsite.appearance.themes import HEADINGS

COLOURS = r"(?P<accent>[0-9a-f]{6})-(?P<backdrop>[0-9a-f]{6})"

app_name = "appearance"
urlpatterns = [
    path("p/<slug:picture_id>/small.webp", views.picture, {"size": "small"}, name="small"),
    path("p/<slug:picture_id>/large.webp", views.picture, {"size": "large"}, name="large"),
    re_path(rf"^themes/{COLOURS}-(?P<headings>{'|'.join(HEADINGS)})\.css\Z", views.theme, name="theme"),
    path("c/<slug:slug>/settings/appearance/", views.appearance, name="settings"),
]
