"""What the communities app stores."""

from pbpsite.communities.models.community import Community, Dialect
from pbpsite.communities.models.invitation import Invitation
from pbpsite.communities.models.member import Member, Role, Standing
from pbpsite.communities.models.notice import Delivery, Notice, Webhook
from pbpsite.communities.models.public_key import PublicKey
from pbpsite.communities.models.tally import Tally
from pbpsite.communities.models.user import User

__all__ = [
    "Community",
    "Delivery",
    "Dialect",
    "Invitation",
    "Member",
    "Notice",
    "PublicKey",
    "Role",
    "Standing",
    "Tally",
    "User",
    "Webhook",
]
