from pbpsite.web.text import clipped


def test_text_that_fits_is_left_alone():
    assert clipped("Wolf", 4) == "Wolf"


def test_combining_accents_count_towards_the_length():
    assert clipped("x\N{COMBINING ACUTE ACCENT}" * 3, 5) == "x\N{COMBINING ACUTE ACCENT}" * 2 + "…"
