"""Addresses of expeditions."""

from django.urls import path

from battles.expeditions import views

app_name = "expeditions"
urlpatterns = [
    path("b/<slug:battle_id>/press-on/", views.press_on, name="press_on"),
    path("b/<slug:battle_id>/rest/", views.rest, name="rest"),
]
