"""How battles, of which rolls know nothing, learn that a roll has been withheld or restored."""

from django.dispatch import Signal

# With `rolls`, inside the transaction and before any stream is locked, since battles are locked first.
text_withheld_or_restored = Signal()
