"""Python runs this at start-up, so the clock moves in every process of a server that has it on its path."""

import os
import time

import time_machine

time_machine.travel(time.time() + float(os.environ["FROZEN_CLOCK_SHIFT"])).start()
time.time()  # the moved clock ticks from its first reading
