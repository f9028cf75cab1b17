"""What the communities app stores."""

from pbpsite.communities.models.community import Community, Dialect
from pbpsite.communities.models.invitation import Invitation
from pbpsite.communities.models.member import Absence, Member, Role, Standing
from pbpsite.communities.models.rules import PlaysByRules, StoredRuleSet

__all__ = [
    "Absence",
    "Community",
    "Dialect",
    "Invitation",
    "Member",
    "PlaysByRules",
    "Role",
    "Standing",
    "StoredRuleSet",
]
