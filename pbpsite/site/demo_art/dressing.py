"""Three of the demo's communities have a look of their own. The others show how one starts out."""

from collections.abc import Callable
from dataclasses import dataclass

from characters.services.sheets import set_portrait
from pbpsite.appearance import uploads
from pbpsite.appearance.emblems import Polygon, mirrored, star
from pbpsite.appearance.services import restyle
from pbpsite.appearance.themes import Theme
from pbpsite.communities.models import Community
from pbpsite.site.demo_art import faces, scenery
from pbpsite.site.demo_art.faces import BROWN, DARK, FAIR, TAN, Face
from pbpsite.site.demo_art.sketch import Sketch


@dataclass(frozen=True)
class Look:
    theme: Theme
    banner: Callable[[], Sketch]
    logo: tuple[str, str, str, Polygon]
    sky: tuple[str, str, str]  # behind each face
    faces: dict[str, Face]


LOOKS = {
    "The Lantern Marches": Look(
        Theme("#e08a1e", "#2b6455", "book"),
        scenery.marches,
        ("#12382f", "#ffc85c", "flame", mirrored("50,0 72,8 94,9 93,48 86,68 71,87 50,100")),
        ("#123a44", "#3b7a70", "#d8c987"),
        {
            "Brannoch": Face(TAN, "#8a4520", "#6b2d24", "beard helm"),
            "Isaude": Face(FAIR, "#dfe6ee", "#2b3f7d", "long hat"),
            "Kestrel": Face(BROWN, "#241a1c", "#a8431f", "hood"),
            "Brother Odo": Face(DARK, "#d9d4cc", "#b5812c", "bald beard"),
        },
    ),
    "Starwake Academy": Look(
        Theme("#19b8e0", "#4636b8", "modern"),
        scenery.starwake,
        ("#1c1560", "#8be9f7", "compass", star(50, 50, 50, 50, 3)),
        ("#25196b", "#7a3fb5", "#ff9e8a"),
        {
            "Tamsin": Face(TAN, "#d9482b", "#1787a8", "long"),
            "Orrin": Face(DARK, "#1d1720", "#e9ecfa", "goggles"),
            "Pia": Face(FAIR, "#f48fc0", "#262070", "buns"),
        },
    ),
    "The Saffron Dunes": Look(
        Theme("#f0661e", "#a82a48", "book"),
        scenery.dunes,
        ("#7a1f3d", "#ffd37a", "sun", star(50, 50, 50, 39, 8)),
        ("#c94f6d", "#fbb36b", "#ffe9b0"),
        {
            "Renka": Face(BROWN, "#2a1a18", "#8c1f3a", "long helm"),
            "Ilasu": Face(TAN, "#4a2618", "#c2501c", "goggles"),
            "Mireth": Face(DARK, "#1d1720", "#12807d", "hood"),
            "Odavi": Face(BROWN, "#55504f", "#27508f", "beard wrap"),
            "Tavo": Face(FAIR, "#5a3320", "#5d3a8c", "wrap"),
        },
    ),
}


def dress(community: Community) -> None:
    if (look := LOOKS.get(community.name)) is None:
        return
    restyle(
        community,
        logo=uploads.encode(scenery.logo(*look.logo).file(), uploads.LOGO),
        banner=uploads.encode(look.banner().file(), uploads.BANNER),
        **look.theme._asdict(),
    )
    for character in community.characters.filter(name__in=look.faces):
        sketch = faces.portrait(look.faces[character.name], look.sky)
        set_portrait(character, uploads.encode(sketch.file(), uploads.PORTRAIT))
