"""The rulebook's numbers. A row runs from level 1 to level 5, and None is a move that the level lacks."""

Row = tuple[int | None, ...]

RANKS = {"gift": "Gift Power", "martial": "Martial Prowess", "endurance": "Endurance"}
LOWEST, HIGHEST = 1, 5

# Each pool, the rank that sets it, and its size.
POOL_ROWS = (
    ("sp", "martial", (500, 600, 700, 800, 900)),
    ("hp", "endurance", (200, 250, 300, 350, 400)),
)

# fmt: off
GIFT: dict[str, Row] = {
    "ace":          (None, None, 100, 150, 250),
    "power":        (None, None,  75, 100, 200),
    "multi":        (None, None,  30,  40, 100),
    "standard":     (None, None,  60,  85, 150),
    "status":       (None,   10,  10,  10,  15),
    "heal":         (  25,   25,  25,  25,  40),
    "summon_big":   (None,   35,  50,  65,  80),
    "summon_small": (None,    5,  10,  15,  25),
    "drain":        (None,   20,  25,  30,  50),
}
MARTIAL: dict[str, Row] = {
    "ranged":       (   5,   15,  30,  55,  70),
    "lunge":        (  15,   35,  55,  75,  80),
    "slash":        (  15,   35,  55,  75,  80),
    "bash":         (  10,   30,  50,  70,  75),
    "physical":     (   5,   20,  40,  50,  65),
}
# fmt: on
ROWS = GIFT | MARTIAL

RECOIL = 20
ACE_RECOILS_AT = 3
ACE_BLUNTED = 25
DRAIN_GAIN = 25
BOOST = WEAKENING = 15
BIG_SUMMON_HP = 350

# The lowest face of a d10 that succeeds.
DODGES_ON, SHAKES_OFF_ON, FINDS_EVADER_ON = 5, 6, 9
