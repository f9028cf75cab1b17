"""The rules page."""

from pbpsite.rules.descriptions.guide import Guide
from pbpsite.rules.systems.trainee.guide.actions import ATTACKS, MAGIC, TURNS, guarding
from pbpsite.rules.systems.trainee.guide.outcomes import CRITICALS, ITEMS, POSTS, STAMINA
from pbpsite.rules.systems.trainee.guide.ships import FLIGHT, GUMMI
from pbpsite.rules.systems.trainee.settings import Settings

CREDIT = (
    "From the battle rules of the Trainee role-playing forum, whose text names no author. The "
    "wording here is ours."
)


def guide(settings: Settings) -> Guide:
    return Guide(
        CREDIT, [TURNS, ATTACKS, MAGIC, guarding(settings), CRITICALS, STAMINA, ITEMS, POSTS, GUMMI, FLIGHT]
    )
