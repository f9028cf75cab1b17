"""Drawing cards. Each is drawn 1,200 wide, and halved for a forum, which smooths its edges."""

from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import zip_longest

from PIL import Image, ImageChops, ImageDraw, ImageOps

from battles.models import Battle
from characters.models import Character
from pbpsite.appearance import emblems, themes
from pbpsite.appearance.lettering import Pen
from pbpsite.cards import contents
from pbpsite.cards.contents import BattleCard, SheetCard
from pbpsite.communities.models import Community
from pbpsite.rules.presenters.scene import Bar

WIDTH, MARGIN = 1200, 32
PREVIEW = (1200, 630)
SHEET_HEIGHT, HEAD, ROW = 360, 140, 104
MOST_STATS, MOST_BARS = 8, 3
MOST_ROWS, MOST_ROWS_OF_A_PREVIEW = 20, 4
HEALTHY, HURT, DYING, MANA = "#62c370", "#eeb03c", "#f06a5a", "#68a8f5"
EMBERS = themes.Theme("#f0b442", "#8c4a2a")  # like the site's own header
LARGE, MEDIUM, SMALL, TINY = 52, 30, 24, 18  # few sizes, because each keeps a font in memory

STUDIO = ThreadPoolExecutor(1)  # all cards are drawn here, since a thread keeps the memory that it has used

Rows = list[tuple[SheetCard | None, SheetCard | None]]


def character_card(character: Character, *, preview: bool) -> bytes:
    person, community = contents.of_character(character), character.community
    pictures = contents.pictures(community, [person.portrait], "large")
    return STUDIO.submit(_draw_character, person, community, pictures, preview).result()


def _draw_character(
    person: SheetCard, community: Community, pictures: dict[str, bytes], preview: bool
) -> bytes:
    card = Canvas(community, pictures, SHEET_HEIGHT)
    side = SHEET_HEIGHT - 2 * MARGIN
    card.portrait(person, MARGIN, MARGIN, side, framed=True)
    left = side + 2 * MARGIN
    room = WIDTH - MARGIN - left
    card.heading(left, person.name, " · ".join(filter(None, [person.note, community.name])))
    card.bars(person.bars, left, 184, room)
    card.tiles(person.stats[:MOST_STATS], left, 236 if person.bars else 190, room)
    return card.png(preview=preview)


def battle_card(battle: Battle, *, preview: bool) -> bytes:
    fight, community = contents.of_battle(battle), battle.community
    rows = _in_two_columns(fight.people, MOST_ROWS_OF_A_PREVIEW if preview else MOST_ROWS)
    portraits = [person.portrait for row in rows for person in row if person]
    pictures = contents.pictures(community, portraits, "small")
    return STUDIO.submit(_draw_battle, fight, rows, community, pictures, preview).result()


def _draw_battle(
    fight: BattleCard, rows: Rows, community: Community, pictures: dict[str, bytes], preview: bool
) -> bytes:
    card = Canvas(community, pictures, HEAD + len(rows) * ROW + 84)
    more = len(fight.people) - sum(person is not None for row in rows for person in row)
    notes = [fight.stage, community.name, f"{more} more not shown" if more else ""]
    card.heading(MARGIN, fight.title, " · ".join(filter(None, notes)))
    for number, row in enumerate(rows):
        for left, person in zip((MARGIN, (WIDTH + MARGIN) // 2), row, strict=True):
            if person:
                card.fighter(person, left, HEAD + 8 + number * ROW, (WIDTH - 3 * MARGIN) // 2)
    card.status(fight.status)
    return card.png(preview=preview)


def _in_two_columns(people: list[SheetCard], most: int) -> Rows:
    """Two sides face each other, if they fit."""
    sides = list(dict.fromkeys(person.side for person in people))
    columns = [[person for person in people if person.side == side] for side in sides]
    if len(columns) != 2 or max(map(len, columns)) > most:
        listed = [person for column in columns for person in column][: 2 * most]
        columns = [listed[::2], listed[1::2]]
    return list(zip_longest(columns[0], columns[1]))


class Canvas:
    """In the community's colours, over its banner."""

    def __init__(self, community: Community, pictures: dict[str, bytes], height: int) -> None:
        self.community, self.pictures = community, pictures
        theme = themes.theme_of(community)
        self.colours = themes.palette(EMBERS if theme == themes.Theme() else theme)
        dimmed = self._backdrop((WIDTH, height)).point(lambda value: value * 0.55)  # as site.css dims it
        self.image = Image.blend(Image.new("RGB", dimmed.size, self.colours["deep"]), dimmed, 0.3)
        self.draw = ImageDraw.Draw(self.image, "RGBA")

    def heading(self, left: int, title: str, note: str) -> None:
        room = WIDTH - MARGIN - left
        if logo := self._picture(self.community.logo):
            logo = ImageOps.contain(logo, (200, 96))
            self.image.paste(logo, (WIDTH - MARGIN - logo.width, MARGIN - 4), logo)
            room -= logo.width + 16
        self._pen(LARGE, "on-deep", bold=True).write(left, 78, title, room)
        self._pen(MEDIUM, "bright").write(left, 120, note, room)

    def portrait(self, person: SheetCard, left: int, top: int, side: int, *, framed: bool) -> None:
        face = (self._picture(person.portrait) or _emblem(person.name)).resize((side, side))
        mask, radius = Image.new("L", face.size), side // 8
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, side - 1, side - 1), radius, 110 if person.out else 255)
        self.image.paste(
            face.convert("L") if person.out else face,
            (left, top),
            ImageChops.multiply(mask, face.getchannel("A")),
        )
        if framed:
            box = (left - 4, top - 4, left + side + 3, top + side + 3)
            self.draw.rounded_rectangle(box, radius + 4, outline=self.colours["bright"], width=6)

    def fighter(self, person: SheetCard, left: int, top: int, width: int) -> None:
        self.portrait(person, left, top, 84, framed=person.awaited)
        left, room = left + 100, width - 100
        ink = "bright" if person.awaited else "on-deep-muted" if person.out else "on-deep"
        bars = [] if person.out else person.bars
        self._pen(MEDIUM, ink, bold=True).write(
            left, top + (26 if bars or person.note else 52), person.name, room
        )
        if bars:
            self.bars(bars, left, top + 58, room)
        else:
            self._pen(SMALL, "on-deep-muted").write(left, top + 62, person.note, room)

    def bars(self, bars: list[Bar], left: int, baseline: int, room: int) -> None:
        bars = sorted(bars, key=lambda bar: not bar.vital)[:MOST_BARS]
        step, figures = (room + 20) // max(1, len(bars)), self._pen(SMALL, "on-deep", bold=True)
        for place, bar in enumerate(bars):
            x, width, text = left + place * step, step - 20, f"{bar.now}/{bar.most}"
            taken = min(width, figures.width(text))
            self._pen(SMALL, "on-deep-muted").write(x, baseline, bar.label, width - taken - 6)
            figures.write(x + width - taken, baseline, text, width)
            self.draw.rounded_rectangle((x, baseline + 10, x + width, baseline + 25), 8, "#ffffff30")
            if share := _share(bar):
                health = HEALTHY if share > 0.5 else HURT if share > 0.25 else DYING
                box = (x, baseline + 10, x + max(12, round(width * share)), baseline + 25)
                self.draw.rounded_rectangle(box, 8, health if bar.kind == "health" else MANA)

    def tiles(self, stats: list[tuple[str, str]], left: int, top: int, room: int) -> None:
        step = (room + 10) // max(3, len(stats))
        figures, labels = self._pen(MEDIUM, "on-deep", bold=True), self._pen(SMALL, "on-deep-muted")
        if any(labels.width(label) > step - 14 for label, _ in stats):
            labels = self._pen(TINY, "on-deep-muted")
        for place, (label, value) in enumerate(stats):
            x = left + place * step
            self.draw.rounded_rectangle((x, top, x + step - 10, top + 94), 12, "#00000059")
            for pen, baseline, text in ((figures, top + 42, value), (labels, top + 76, label)):
                pen.write(x + max(2, (step - 10 - pen.width(text)) / 2), baseline, text, step - 14)

    def status(self, text: str) -> None:
        bottom = self.image.height
        self.draw.rectangle((0, bottom - 68, WIDTH, bottom), self.colours["bright"])
        self._pen(MEDIUM, "deep", bold=True).write(MARGIN, bottom - 23, text, WIDTH - 2 * MARGIN)

    def png(self, *, preview: bool) -> bytes:
        if preview:
            image, card = self._backdrop(PREVIEW), ImageOps.contain(self.image, (1120, 570))
            image.paste(card, ((image.width - card.width) // 2, (image.height - card.height) // 2))
            image = image.quantize(palette=image.reduce(4).quantize(), dither=Image.Dither.NONE)
        else:
            image = self.image.reduce(2)
        file = BytesIO()
        image.save(file, "PNG")
        return file.getvalue()

    def _backdrop(self, size: tuple[int, int]) -> Image.Image:
        image = Image.new("RGB", size, self.colours["deep-raised"])
        if banner := self._picture(self.community.banner):
            banner = ImageOps.fit(banner, size)
            image.paste(banner, mask=banner)
        return image

    def _picture(self, key: str) -> Image.Image | None:
        return Image.open(BytesIO(self.pictures[key])).convert("RGBA") if key in self.pictures else None

    def _pen(self, size: int, colour: str, *, bold: bool = False) -> Pen:
        return Pen(self.draw, size, self.colours[colour], bold=bold)


def _emblem(name: str) -> Image.Image:
    emblem = emblems.emblem_of(name)
    image = Image.new("RGBA", (500, 500), emblem.field)
    for colour, shape in emblem.layers:
        ImageDraw.Draw(image).polygon([(x * 5, y * 5) for x, y in shape], colour)
    return image


def _share(bar: Bar) -> float:
    most = float(bar.most)
    return min(max(float(bar.now) / most, 0), 1) if most > 0 else 0
