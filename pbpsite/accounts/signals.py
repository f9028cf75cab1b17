"""How the apps above this one learn about an account. Each is sent inside the transaction."""

from django.dispatch import Signal

# With `user` and `now`.
time_zone_changed = Signal()
