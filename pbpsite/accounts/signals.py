"""How the apps above this one learn about an account. Each is sent inside the transaction."""

from django.dispatch import Signal

# With `user` and `now`.
time_zone_changed = Signal()

# With `user`.
password_changed = Signal()

# With `user`: the site should write to them.
confirmation_wanted = Signal()
reset_wanted = Signal()

# With `user` and `address`, the confirmed one that someone has asked to replace or remove.
address_changing = Signal()

# With `user` and `now`, while the account still has its name. A receiver may refuse.
account_closing = Signal()

# With `user` and `now`, after the account has lost its name.
account_closed = Signal()
