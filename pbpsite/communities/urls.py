"""Addresses of communities and their members."""

from django.urls import include, path, re_path

from pbpsite.communities.models import Standing
from pbpsite.communities.views import community, invitations, members

app_name = "communities"
in_a_community = [
    path("settings/", community.settings, name="settings"),
    path("settings/close/", community.close, name="close"),
    path("settings/reopen/", community.reopen, name="reopen"),
    path("join/", members.join, name="join"),
    path("members/", members.listing, name="members"),
    path("members/away/", members.away, name="away"),
    path("members/leave/", members.leave, name="leave"),
    path("members/<int:pk>/", members.manage, name="member"),
    path("members/<int:pk>/remove/", members.expel, {"standing": Standing.REMOVED}, name="remove"),
    path("members/<int:pk>/ban/", members.expel, {"standing": Standing.BANNED}, name="ban"),
    path("members/<int:pk>/lift-ban/", members.lift_ban, name="lift_ban"),
    path("invitations/", invitations.invite, name="invite"),
    path("invitations/<code>/revoke/", invitations.revoke, name="revoke"),
]

urlpatterns = [
    path("c/<slug:slug>/", include(in_a_community)),
    # Links come back from forums with stray punctuation on the end.
    re_path(r"^join/(?P<code>[A-Za-z0-9]+)[\])>.,;:!?*'\"/]*\Z", invitations.accept, name="invitation"),
]
