"""Addresses of the catalog and the bestiary."""

from django.urls import path, re_path

from characters.catalog.views import bestiary, entries, history, listing
from pbpsite.web.text import LINK_END

app_name = "catalog"
urlpatterns = [
    path("c/<slug:slug>/catalog/", listing.catalog, name="list"),
    path("c/<slug:slug>/catalog.json", listing.export, name="export"),
    path("c/<slug:slug>/catalog/import/", listing.import_file, name="import"),
    path("c/<slug:slug>/catalog/examples/", listing.examples, name="examples"),
    path("c/<slug:slug>/catalog/new/", entries.new, name="new"),
    path("c/<slug:slug>/catalog/history/", history.of_catalog, name="history"),
    re_path(rf"^e/(?P<pk>[A-Za-z0-9]+){LINK_END}", entries.entry, name="entry"),
    path("e/<slug:pk>/edit/", entries.edit, name="edit"),
    path("e/<slug:pk>/history/", history.of_entry, name="entry_history"),
    path("e/<slug:pk>/withdraw/", entries.withdraw, name="withdraw"),
    path("c/<slug:slug>/bestiary/", bestiary.bestiary, name="bestiary"),
    path("c/<slug:slug>/bestiary/import/", bestiary.import_file, name="import_npcs"),
    path("c/<slug:slug>/bestiary/blank.csv", bestiary.export, {"blank": True}, name="blank_npcs"),
    path("c/<slug:slug>/bestiary.csv", bestiary.export, name="export_npcs"),
]
