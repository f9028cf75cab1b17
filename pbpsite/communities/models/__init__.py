"""What the communities app stores."""

from pbpsite.communities.models.community import Community, Dialect
from pbpsite.communities.models.invitation import Invitation
from pbpsite.communities.models.member import Absence, Member, Role, Standing

__all__ = [
    "Absence",
    "Community",
    "Dialect",
    "Invitation",
    "Member",
    "Role",
    "Standing",
]
