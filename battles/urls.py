"""Addresses of battles."""

from django.urls import include, path, re_path

from battles.views import encounters, forum, joining, lobby, record, simulation
from battles.views.gm import referee, tools
from battles.views.room import actions, ahead, open_requests, orders, page
from pbpsite.web.text import LINK_END

in_a_battle = [
    path("news/<int:version>/", page.news, name="news"),
    path("act/", actions.act, name="act"),
    path("refresh/", actions.refresh, name="refresh"),
    path("odds/", actions.odds, name="odds"),
    path("orders/", orders.orders, name="orders"),
    path("copied/", forum.copied, name="copied"),
    path("thread/", forum.thread, name="thread"),
    path("tactics/", orders.tactics, name="tactics"),
    path("advance/", ahead.advance, name="advance"),
    path("round/", ahead.play_round, name="play_round"),
    path("carry-on/", ahead.carry_on, name="carry_on"),
    path("join/", joining.join, name="join"),
    path("terms/", lobby.terms, name="terms"),
    path("terms/<terms_number>/accept/", lobby.accept, name="accept"),
    path("challenges/", lobby.challenge, name="challenge"),
    path("challenges/<int:member_id>/decline/", lobby.decline, name="decline"),
    path("seats/<int:seat_id>/leave/", lobby.leave, name="leave"),
    path("seats/move/", lobby.change_side, name="change_side"),
    path("who-would-win/", simulation.of_lobby, name="simulate"),
    path("start/", lobby.start, name="start"),
    path("call-off/", lobby.call_off, name="call_off"),
    path("rematch/", lobby.rematch, name="rematch"),
    path("tools/", tools.tools, name="tools"),
    path("notes/", tools.private_notes, name="notes"),
    path("tools/power/", referee.power, name="power"),
    path("tools/give/", referee.give, name="give"),
    path("tools/undo/", referee.undo, name="undo"),
    path("tools/hand-over/", referee.hand_over, name="hand_over"),
    path("tools/reveal/", referee.reveal, name="reveal"),
    path("tools/deadlines/", referee.timing, name="timing"),
    path("disputes/<int:dispute_id>/", referee.verdict, name="verdict"),
    path("disputes/<int:dispute_id>/withdraw/", open_requests.withdraw, name="withdraw"),
    path("requests/<int:proposal_id>/agree/", open_requests.agree, name="agree"),
    path("requests/<int:proposal_id>/turn-down/", open_requests.turn_down, name="turn_down"),
    path("waits/<int:wait_id>/extend/", open_requests.extend, name="extend"),
    path("log/<int:page>/", record.log, name="log"),
    path("<int:number>/", record.entry, name="entry"),
    path("<int:number>/challenge/", open_requests.dispute, name="dispute"),
    path("transcript/<dialect>/", record.transcript, name="transcript"),
]

in_an_encounter = [
    path("", encounters.page, name="encounter"),
    path("edit/", encounters.edit, name="edit_encounter"),
    path("npcs/", encounters.add_npc, name="add_npc"),
    path("npcs/<int:npc_id>/remove/", encounters.remove_npc, name="remove_npc"),
    path("publish/", encounters.publish, name="publish_encounter"),
    path("open/", encounters.open_battle, name="open_encounter"),
    path("delete/", encounters.delete, name="delete_encounter"),
    path("who-would-win/", simulation.of_encounter, name="simulate_encounter"),
]

app_name = "battles"

urlpatterns = [
    re_path(rf"^b/(?P<battle_id>[A-Za-z0-9]+){LINK_END}", page.room, name="room"),
    re_path(r"^b/(?P<battle_id>[A-Za-z0-9]+)\.json\Z", record.export, name="export"),
    re_path(r"^b/(?P<battle_id>[A-Za-z0-9]+)/", include(in_a_battle)),
    path("s/<slug:pk>/orders/", orders.of_character, name="character_orders"),
    path("c/<slug:slug>/battles/", lobby.listing, name="list"),
    path("c/<slug:slug>/settings/posts/", forum.post_style, name="post_style"),
    path("c/<slug:slug>/battles/new/", lobby.new, name="new"),
    path("c/<slug:slug>/encounters/", encounters.listing, name="encounters"),
    path("c/<slug:slug>/encounters/new/", encounters.edit, name="new_encounter"),
    path("c/<slug:slug>/encounters/<slug:encounter_id>/", include(in_an_encounter)),
]
