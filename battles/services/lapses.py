"""Closing the requests that a battle has moved past."""

from battles import deeds, freshness
from battles.models import Battle, Proposal, Status
from pbpsite.communities.notices import notify


def close_stale_requests(battle: Battle) -> None:
    for proposal in battle.proposals.open():
        if _has_lapsed(battle, proposal):
            proposal.open = False
            proposal.save(update_fields=["open"])
            text = f"{battle.title} moved on, so your request has lapsed: {proposal.summary}"
            notify([proposal.author.user], text, battle.get_absolute_url())
    battle.has_matters = battle.proposals.open().exists() or battle.disputes.open().exists()


def _has_lapsed(battle: Battle, proposal: Proposal) -> bool:
    deed = proposal.read_deed()
    if isinstance(deed, deeds.Verdict) and not battle.disputes.open().filter(pk=deed.dispute).exists():
        return True
    endures = deeds.outlasts_moves(deed) and battle.status != Status.OVER
    return not endures and freshness.is_stale(battle, proposal.based_on, None)
