"""No page or action asks the database more as the site grows. The benchmark's own seed and tour are used."""

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from battles.models import Battle
from battles.rolls.services.streams import current_stream
from pbpsite.communities.models import Community, Member
from scripts.bench import features, seeding
from scripts.bench.calls import BROWSER
from scripts.bench.parts import tour
from scripts.bench.visits import Visits

SMALL = seeding.Size(rolls=150, entries=110, characters=0, members=4, room=0, duels=1)
LARGE = seeding.Size(rolls=450, entries=220, characters=70, members=4)
# What these ask depends on the dice or on what is there already, so each has a ceiling.
CEILINGS = {
    "A move": 30,
    "API: a move": 36,
    "Confirm: a move, and the room in its reply": 45,
    "The room just after a move": 20,
    "An update check that has news": 8,
    "A GM sets a value": 24,
    "battles:entry": 16,
    "battles:room": 18,
    "Buy in the shop": 42,
    "rolls:csv": 6,  # one more for each thousand rolls
    "rolls:json": 6,
}
MOST = 18  # for any other, so that a list which is full at both sizes cannot hide a query for each row
MOST_FOR = {"personal_data": 30}  # it has that many kinds of thing in it


def queries_of(stops):
    visits, counts = Visits(), {}
    for name, stop in stops.items():
        call = stop(visits)
        headers = BROWSER | dict(call.headers) | {"Host": "testserver"}
        with CaptureQueriesContext(connection) as queries:
            reply = Client().generic(
                call.method, call.path, call.body or "", headers.pop("Content-Type"), headers=headers
            )
            reply.getvalue()
        if reply.status_code == call.status:
            counts[name] = len(queries)
    return counts


def test_query_counts_do_not_grow_with_the_data(db, site_key, settings):
    forgetful = {"BACKEND": "django.core.cache.backends.dummy.DummyCache"}
    settings.CACHES = dict.fromkeys(settings.CACHES, forgetful)
    pages = tour.pages()
    seeding.found(SMALL, [seeding.MAIN])
    seeding.grow(SMALL)
    features.grow(2)
    for member in Member.objects.all():
        current_stream(member)  # or their first visit would open it
    before = queries_of(pages | tour.others())

    seeding.grow(LARGE)
    seeding.crowd(Community.objects.get(slug=seeding.MAIN), members=8, duels=5)
    features.grow(8)
    after = queries_of(pages | tour.others())

    assert Battle.objects.get(title=seeding.LONG).head > 200
    assert len(after) > 150
    assert after.keys() == before.keys() >= tour.others().keys()
    allowed = {name: min(count, MOST_FOR.get(name, MOST)) for name, count in before.items()} | CEILINGS
    assert {name: (allowed[name], count) for name, count in after.items() if count > allowed[name]} == {}
