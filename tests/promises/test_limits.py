"""The manual states the limits that the code has."""

import sys
from collections import Counter
from datetime import timedelta

from django.conf import settings
from django.urls import get_resolver

from pbpsite.web.limits import RateLimit

PERIODS = {1: "a minute", 60: "an hour", 24 * 60: "a day"}
PACKAGES = ("battles.", "characters.", "pbpsite.")


def in_words(limit):
    minutes = limit.per // timedelta(minutes=1)
    return f"| {limit.times:,} {PERIODS.get(minutes, f'in {minutes} minutes')}"


def test_every_rate_limit_is_stated_once():
    assert get_resolver().url_patterns  # which imports every view and service
    modules = [each for name, each in sys.modules.items() if name.startswith(PACKAGES)]
    limits = {each for module in modules for each in vars(module).values() if type(each) is RateLimit}
    pages = "".join(
        (settings.DOCS_DIR / f"{name}.md").read_text("utf-8") for name in ("limits", "formats", "api")
    )
    rates = Counter(map(in_words, limits))
    assert len(limits) > 10
    assert {rate: pages.count(rate) for rate in rates} == rates
