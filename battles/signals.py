"""How the apps above learn of a change to a battle. Each is sent by the battle, inside its transaction."""

from django.dispatch import Signal

# With `seat`, which has just been saved. A receiver may change its entrant, or refuse.
seat_taken = Signal()

# These two come with `before` and `after`: the winning side, DRAW, or None if it is not over.
# Also with `now`, and `by`: the ids of the members who made the change in person.
# A finished battle is about to change. A receiver may refuse.
ending_changing = Signal()
# A battle that was or is finished has changed, and is saved. A receiver must not refuse: dice have fallen.
ending_changed = Signal()
