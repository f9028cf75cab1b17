"""How the apps above this one learn of a change to a community or a member, inside its transaction."""

from django.dispatch import Signal

# With `member` and `now`: they left, were removed or banned, or closed their account.
member_departed = Signal()

# With `member`: they have a new role, or have come back.
member_changed = Signal()

# With `member` and `links`, the number of their invitation links that the change revoked.
role_given = Signal()

# With `member` and `now`: their `absences` are different from `now` on.
absences_changed = Signal()

# With `community`, which is locked and about to close. A receiver may refuse.
community_closing = Signal()
