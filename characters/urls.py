"""Addresses of characters."""

from django.urls import path, re_path

from characters.moving_in import views as moving_in
from characters.views import buttons, editing, history, levelling, sheet, staff
from pbpsite.web.text import LINK_END

app_name = "characters"
urlpatterns = [
    path("c/<slug:slug>/characters/", sheet.roster, name="roster"),
    path("c/<slug:slug>/characters/new/", editing.new, name="new"),
    path("c/<slug:slug>/characters/approve/", staff.approve_several, name="approve_several"),
    path("c/<slug:slug>/characters/import/", moving_in.import_characters, name="import"),
    path("c/<slug:slug>/characters/claims/", moving_in.claims, name="claims"),
    path("c/<slug:slug>/settings/profiles/", staff.define_profile, name="profile_fields"),
    path("c/<slug:slug>/bestiary/new/", editing.new, {"npc": True}, name="new_npc"),
    re_path(rf"^s/(?P<pk>[A-Za-z0-9]+){LINK_END}", sheet.sheet, name="sheet"),
    re_path(rf"^claim/(?P<code>[A-Za-z0-9]+){LINK_END}", moving_in.claim, name="claim"),
    path("s/<slug:pk>.json", sheet.export, name="export"),
    path("s/<slug:pk>/edit/", editing.edit, name="edit"),
    path("s/<slug:pk>/portrait/", editing.portrait, name="portrait"),
    path("s/<slug:pk>/submit/", buttons.submit, name="submit"),
    path("s/<slug:pk>/discard/", buttons.discard, name="discard"),
    path("s/<slug:pk>/delete/", buttons.delete, name="delete"),
    path("s/<slug:pk>/retire/", buttons.retire, {"retired": True}, name="retire"),
    path("s/<slug:pk>/restore/", buttons.retire, {"retired": False}, name="restore"),
    path("s/<slug:pk>/history/", history.history, name="history"),
    path("s/<slug:pk>/v/<int:number>/", history.version, name="version"),
    path("s/<slug:pk>/apply/", levelling.apply, name="apply"),
    path("s/<slug:pk>/applications/<int:number>/", levelling.application, name="application"),
    path("s/<slug:pk>/applications/<int:number>/withdraw/", levelling.withdraw, name="withdraw_application"),
    path("s/<slug:pk>/staff/", staff.set_values, name="staff"),
    path("s/<slug:pk>/hand-over/", staff.hand_over, name="hand_over"),
    path("s/<slug:pk>/claim-link/", moving_in.change_link, name="change_link"),
    path("s/<slug:pk>/give/", staff.give, name="give"),
]
