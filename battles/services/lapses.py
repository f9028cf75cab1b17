"""Closing the requests that will not be carried out."""

from battles import deeds, freshness
from battles.models import Battle, Proposal, Status
from pbpsite.communities.notices import notify


def close(battle: Battle, proposal: Proposal, why: str = "") -> None:
    """Without carrying it out. With a reason, its author is told."""
    proposal.open = False
    proposal.save(update_fields=["open"])
    if why and proposal.author.is_active:
        text = f"{battle.title}: your request is closed. {proposal.summary} {why}"
        notify([proposal.author.user], text, battle.get_absolute_url())


def close_stale_requests(battle: Battle) -> None:
    for proposal in battle.proposals.open():
        if _has_lapsed(battle, proposal):
            close(battle, proposal, "The battle has moved on.")
    battle.has_matters = battle.proposals.open().exists() or battle.disputes.open().exists()


def _has_lapsed(battle: Battle, proposal: Proposal) -> bool:
    deed = proposal.read_deed()
    if isinstance(deed, deeds.Verdict) and not battle.disputes.open().filter(pk=deed.dispute).exists():
        return True
    endures = deeds.outlasts_moves(deed) and battle.status != Status.OVER
    return not endures and freshness.is_stale(battle, proposal.based_on, None)
