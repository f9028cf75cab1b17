"""Addresses of communities and their members."""

from django.urls import include, path, re_path

from pbpsite.communities import views
from pbpsite.communities.models import Standing
from pbpsite.web.text import LINK_END

app_name = "communities"
in_a_community = [
    path("settings/", views.settings, name="settings"),
    path("settings/close/", views.close, name="close"),
    path("settings/reopen/", views.reopen, name="reopen"),
    path("join/", views.join, name="join"),
    path("members/", views.member_list, name="members"),
    path("members/away/", views.away, name="away"),
    path("members/leave/", views.leave, name="leave"),
    path("members/<int:pk>/", views.manage_member, name="member"),
    path("members/<int:pk>/remove/", views.expel, {"standing": Standing.REMOVED}, name="remove"),
    path("members/<int:pk>/ban/", views.expel, {"standing": Standing.BANNED}, name="ban"),
    path("members/<int:pk>/lift-ban/", views.lift_ban, name="lift_ban"),
    path("invitations/", views.invite, name="invite"),
    path("invitations/<code>/revoke/", views.revoke_invitation, name="revoke"),
]

urlpatterns = [
    path("c/<slug:slug>/", include(in_a_community)),
    re_path(rf"^join/(?P<code>[A-Za-z0-9]+){LINK_END}", views.accept_invitation, name="invitation"),
]
