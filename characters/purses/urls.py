"""Addresses of purses and ledgers."""

from django.urls import path, re_path

from characters.purses import views
from pbpsite.web.text import LINK_END

app_name = "purses"
urlpatterns = [
    path("c/<slug:slug>/purses/", views.home, name="home"),
    path("c/<slug:slug>/purses/ledger.csv", views.export_all, name="export_all"),
    path("c/<slug:slug>/purses/counters/new/", views.counter, name="new_counter"),
    path("c/<slug:slug>/purses/counters/<int:number>/", views.counter, name="counter"),
    path("c/<slug:slug>/purses/growth/", views.growth_table, name="growth_table"),
    re_path(rf"^l/(?P<code>[A-Za-z0-9]+){LINK_END}", views.transfer, name="transfer"),
    path("s/<slug:pk>/ledger/", views.ledger, name="ledger"),
    path("s/<slug:pk>/ledger.csv", views.export, name="export"),
    path("s/<slug:pk>/ledger/change/", views.adjust, name="adjust"),
    path("s/<slug:pk>/hand-over/<slug:key>/", views.give_gear, name="give_gear"),
    path("s/<slug:pk>/grow/", views.grow, name="grow"),
    path("s/<slug:pk>/loadout/", views.loadout, name="loadout"),
]
