"""Addresses of the API, and of the page that hands out its tokens."""

from django.urls import include, path, re_path

from pbpsite.api.endpoint import unknown
from pbpsite.api.views import ahead, competitions, me, rolling, rooms, sheets, token_page

version_1 = [
    path("me/", me.me, name="me"),
    path("characters/", sheets.listing, name="characters"),
    path("characters/<slug:pk>/", sheets.sheet, name="character"),
    path("characters/<slug:pk>/ledger/", sheets.ledger, name="ledger"),
    path("battles/", rooms.listing, name="battles"),
    path("battles/<slug:battle_id>/", rooms.room, name="battle"),
    path("battles/<slug:battle_id>/log/", rooms.log, name="log"),
    path("battles/<slug:battle_id>/odds/", rooms.odds, name="odds"),
    path("battles/<slug:battle_id>/act/", rooms.act, name="act"),
    path("battles/<slug:battle_id>/instructions/", ahead.read, name="instructions"),
    path("battles/<slug:battle_id>/orders/", ahead.orders, name="orders"),
    path("battles/<slug:battle_id>/tactics/", ahead.tactics, name="tactics"),
    path("battles/<slug:battle_id>/npc-play/", ahead.npc_play, name="npc_play"),
    path("battles/<slug:battle_id>/advance/", ahead.advance, name="advance"),
    path("battles/<slug:battle_id>/take-back/", ahead.take_back, name="take_back"),
    path("battles/<slug:battle_id>/round/", ahead.play_round, name="play_round"),
    path("battles/<slug:battle_id>/carry-on/", ahead.carry_on, name="carry_on"),
    path("expeditions/", competitions.expeditions, name="expeditions"),
    path("ladders/", competitions.ladders, name="ladders"),
    path("ladders/<slug:pk>/", competitions.ladder, name="ladder"),
    path("tournaments/", competitions.tournaments, name="tournaments"),
    path("tournaments/<slug:pk>/", competitions.tournament, name="tournament"),
    path("rolls/", rolling.roll, name="roll"),
]

app_name = "api"
urlpatterns = [
    path("api/v1/", include(version_1)),
    re_path(r"^api/", unknown, name="unknown"),
    path("c/<slug:slug>/members/tokens/", token_page.page, name="tokens"),
    path("c/<slug:slug>/members/tokens/<int:pk>/revoke/", token_page.revoke, name="revoke"),
]
