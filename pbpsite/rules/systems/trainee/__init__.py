"""Trainee d20: one die decides the hit and its damage, on foot or aboard a Gummi Ship."""

from pbpsite.rules.systems.trainee.system import Trainee

SYSTEM = Trainee()
