"""Addresses of characters."""

from django.urls import path

from characters.views import editing, history, levelling, roster, sheet, staff

app_name = "characters"
urlpatterns = [
    path("c/<slug:slug>/characters/", roster.roster, name="roster"),
    path("c/<slug:slug>/characters/new/", editing.new, name="new"),
    path("c/<slug:slug>/bestiary/new/", editing.new, {"npc": True}, name="new_npc"),
    path("s/<slug:id>", sheet.sheet, name="sheet"),
    path("s/<slug:id>.json", sheet.export, name="export"),
    path("s/<slug:id>/edit/", editing.edit, name="edit"),
    path("s/<slug:id>/submit/", sheet.submit, name="submit"),
    path("s/<slug:id>/discard/", sheet.discard, name="discard"),
    path("s/<slug:id>/retire/", sheet.retire, {"retired": True}, name="retire"),
    path("s/<slug:id>/restore/", sheet.retire, {"retired": False}, name="restore"),
    path("s/<slug:id>/history/", history.history, name="history"),
    path("s/<slug:id>/history/<int:before>/", history.history, name="history"),
    path("s/<slug:id>/v/<int:number>/", history.version, name="version"),
    path("s/<slug:id>/apply/", levelling.apply, name="apply"),
    path("s/<slug:id>/applications/<int:number>/", levelling.application, name="application"),
    path("s/<slug:id>/applications/<int:number>/withdraw/", levelling.withdraw, name="withdraw_application"),
    path("s/<slug:id>/staff/", staff.set_values, name="staff"),
    path("s/<slug:id>/give/", staff.give, name="give"),
]
