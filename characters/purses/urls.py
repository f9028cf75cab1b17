"""Addresses of purses and ledgers."""

from django.urls import path, re_path

from characters.purses.views import counters, growing, ledgers

app_name = "purses"
urlpatterns = [
    path("c/<slug:slug>/purses/", counters.home, name="home"),
    path("c/<slug:slug>/purses/ledger.csv", ledgers.export_all, name="export_all"),
    path("c/<slug:slug>/purses/counters/new/", counters.counter, name="new_counter"),
    path("c/<slug:slug>/purses/counters/<int:number>/", counters.counter, name="counter"),
    path("c/<slug:slug>/purses/growth/", counters.growth_table, name="growth_table"),
    # Links come back from forums with stray punctuation on the end.
    re_path(r"^l/(?P<code>[A-Za-z0-9]+)[\])>.,;:!?*'\"/]*\Z", ledgers.transfer, name="transfer"),
    path("s/<slug:pk>/ledger/", ledgers.ledger, name="ledger"),
    path("s/<slug:pk>/ledger.csv", ledgers.export, name="export"),
    path("s/<slug:pk>/ledger/change/", ledgers.adjust, name="adjust"),
    path("s/<slug:pk>/hand-over/<slug:key>/", ledgers.hand_over, name="hand_over"),
    path("s/<slug:pk>/grow/", growing.grow, name="grow"),
    path("s/<slug:pk>/loadout/", growing.loadout, name="loadout"),
]
