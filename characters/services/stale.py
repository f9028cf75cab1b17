"""The refusal that sheets, applications and catalog entries share."""

from pbpsite.rules.problems import Refusal


class Stale(Refusal):
    """What the form was based on has changed since it was opened."""
