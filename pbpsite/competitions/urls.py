"""Addresses of ladders and tournaments. Their pages and pictures are pasted into forums, so they last."""

from django.urls import path, re_path

from pbpsite.cards.urls import PNG
from pbpsite.competitions.views import ladders, tournaments

ID = r"(?P<pk>[A-Za-z0-9]+)"
END = r"[\])>.,;:!?/]*\Z"  # links come back from forums with stray punctuation on the end

app_name = "competitions"
urlpatterns = [
    path("c/<slug:slug>/competitions/", ladders.home, name="home"),
    path("c/<slug:slug>/ladders/new/", ladders.new, name="new_ladder"),
    path("c/<slug:slug>/tournaments/new/", tournaments.new, name="new_tournament"),
    re_path(rf"^ladder/{ID}{END}", ladders.page, name="ladder"),
    path("ladder/<slug:pk>/close/", ladders.close, name="close"),
    re_path(rf"^tournament/{ID}{END}", tournaments.page, name="tournament"),
    re_path(rf"^tournament/{ID}{PNG}", tournaments.picture, name="picture"),
    re_path(rf"^tournament/{ID}/(?P<code>[A-Za-z0-9]+){PNG}", tournaments.picture, name="linked_picture"),
    path("tournament/<slug:pk>/sign-up/", tournaments.sign_up, name="sign_up"),
    path(
        "tournament/<slug:pk>/competitors/<int:competitor_id>/withdraw/",
        tournaments.withdraw,
        name="withdraw",
    ),
    path("tournament/<slug:pk>/draw/", tournaments.draw, name="draw"),
    path("tournament/<slug:pk>/call-off/", tournaments.call_off, name="call_off"),
    path("tournament/<slug:pk>/matches/<int:match_id>/", tournaments.rule, name="rule"),
    path("tournament/<slug:pk>/link/", tournaments.link, name="link"),
]
