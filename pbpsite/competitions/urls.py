"""Addresses of ladders and tournaments. Their pages and pictures are pasted into forums, so they last."""

from django.urls import path, re_path

from pbpsite.cards.urls import PNG
from pbpsite.competitions import views
from pbpsite.web.text import LINK_END

ID = r"(?P<pk>[A-Za-z0-9]+)"

app_name = "competitions"
urlpatterns = [
    path("c/<slug:slug>/competitions/", views.home, name="home"),
    path("c/<slug:slug>/ladders/new/", views.new_ladder, name="new_ladder"),
    path("c/<slug:slug>/tournaments/new/", views.new_tournament, name="new_tournament"),
    re_path(rf"^ladder/{ID}{LINK_END}", views.ladder_page, name="ladder"),
    path("ladder/<slug:pk>/close/", views.close_ladder, name="close"),
    re_path(rf"^tournament/{ID}{LINK_END}", views.tournament_page, name="tournament"),
    re_path(rf"^tournament/{ID}{PNG}", views.picture, name="picture"),
    re_path(rf"^tournament/{ID}/(?P<code>[A-Za-z0-9]+){PNG}", views.picture, name="linked_picture"),
    path("tournament/<slug:pk>/sign-up/", views.sign_up, name="sign_up"),
    path("tournament/<slug:pk>/competitors/<int:competitor_id>/withdraw/", views.withdraw, name="withdraw"),
    path("tournament/<slug:pk>/draw/", views.draw, name="draw"),
    path("tournament/<slug:pk>/call-off/", views.call_off, name="call_off"),
    path("tournament/<slug:pk>/matches/<int:match_id>/", views.rule, name="rule"),
    path("tournament/<slug:pk>/link/", views.link, name="link"),
]
