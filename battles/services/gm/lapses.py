"""Closing the requests that will not be carried out."""

from battles.models import Battle, Proposal, Status, gm_actions
from battles.policy import freshness
from pbpsite.notifications.services.notices import notify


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
    battle.has_open_requests = battle.proposals.open().exists() or battle.disputes.open().exists()


def _has_lapsed(battle: Battle, proposal: Proposal) -> bool:
    gm_action = proposal.read_gm_action()
    if (
        isinstance(gm_action, gm_actions.Verdict)
        and not battle.disputes.open().filter(pk=gm_action.dispute).exists()
    ):
        return True
    endures = gm_actions.outlasts_moves(gm_action) and battle.status != Status.OVER
    return not endures and freshness.is_stale(battle, proposal.based_on, None)
