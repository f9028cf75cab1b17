"""Addresses of notices and of Discord's settings."""

from django.urls import path

from pbpsite.notifications import views

app_name = "notifications"
urlpatterns = [
    path("account/notices/", views.inbox, name="inbox"),
    path("c/<slug:slug>/settings/discord/", views.discord, name="discord"),
]
