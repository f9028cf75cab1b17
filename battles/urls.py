"""Addresses of the front page, the GM desk and battles."""

from django.urls import URLPattern, URLResolver, include, path, re_path

from battles.views import (
    actions,
    desk,
    home,
    joining,
    lobby,
    matters,
    orders,
    personal_data,
    record,
    referee,
    room,
    tools,
)
from battles.withholding import views as withholding

in_a_battle = [
    path("news/<int:version>/", room.news, name="news"),
    path("act/", actions.act, name="act"),
    path("refresh/", actions.refresh, name="refresh"),
    path("odds/", actions.odds, name="odds"),
    path("orders/", orders.orders, name="orders"),
    path("join/", joining.join, name="join"),
    path("terms/", lobby.terms, name="terms"),
    path("terms/<terms_number>/accept/", lobby.accept, name="accept"),
    path("challenges/", lobby.challenge, name="challenge"),
    path("challenges/<int:member_id>/decline/", lobby.decline, name="decline"),
    path("seats/<int:seat_id>/leave/", lobby.leave, name="leave"),
    path("seats/move/", lobby.change_side, name="change_side"),
    path("start/", lobby.start, name="start"),
    path("call-off/", lobby.call_off, name="call_off"),
    path("rematch/", lobby.rematch, name="rematch"),
    path("tools/", tools.tools, name="tools"),
    path("tools/power/", referee.power, name="power"),
    path("tools/give/", referee.give, name="give"),
    path("tools/undo/", referee.undo, name="undo"),
    path("tools/hand-over/", referee.hand_over, name="hand_over"),
    path("tools/deadlines/", referee.timing, name="timing"),
    path("disputes/<int:dispute_id>/", referee.verdict, name="verdict"),
    path("disputes/<int:dispute_id>/withdraw/", matters.withdraw, name="withdraw"),
    path("requests/<int:proposal_id>/agree/", matters.agree, name="agree"),
    path("requests/<int:proposal_id>/turn-down/", matters.turn_down, name="turn_down"),
    path("waits/<int:wait_id>/extend/", matters.extend, name="extend"),
    path("log/<int:page>/", record.log, name="log"),
    path("<int:number>/", record.entry, name="entry"),
    path("<int:number>/challenge/", matters.dispute, name="dispute"),
    path("transcript/<dialect>/", record.transcript, name="transcript"),
]

battles: list[URLPattern | URLResolver] = [
    # Links come back from forums with stray punctuation on the end.
    re_path(r"^b/(?P<battle_id>[A-Za-z0-9]+)[\])>.,;:!?*'\"/]*\Z", room.room, name="room"),
    re_path(r"^b/(?P<battle_id>[A-Za-z0-9]+)\.json\Z", record.export, name="export"),
    re_path(r"^b/(?P<battle_id>[A-Za-z0-9]+)/", include(in_a_battle)),
    path("c/<slug:slug>/battles/", home.battles, name="list"),
    path("c/<slug:slug>/battles/new/", lobby.new, name="new"),
    path("desk/", desk.desk, name="desk"),
]

urlpatterns = [
    path("", include((battles, "battles"))),
    path("", home.home, name="home"),
    path("", include("battles.api.urls")),
    path("c/<slug:slug>/", home.overview, name="community"),
    path("account/data.json", personal_data.download, name="personal_data"),
    path("account/administration/withheld/", withholding.page, name="withholding"),
    path("account/administration/withheld/<int:pk>/restore/", withholding.restore, name="restore_withheld"),
]
