"""A picture that is 100 units high, whatever its pixels."""

from io import BytesIO

from PIL import Image, ImageDraw, ImageOps

from pbpsite.appearance.emblems import Polygon

FINE = 2  # drawn this much larger, which smooths its edges


class Sketch:
    def __init__(self, width: int, height: int, sky: tuple[str, str, str] | None = None) -> None:
        self.unit, size = height * FINE / 100, (width * FINE, height * FINE)
        if sky:
            top, middle, bottom = sky
            ramp = ImageOps.colorize(Image.linear_gradient("L"), top, bottom, middle)
            self.image = ramp.resize(size, Image.Resampling.NEAREST)
        else:
            self.image = Image.new("RGBA", size)
        self.draw = ImageDraw.Draw(self.image, "RGBA")

    def shape(self, colour: str, *shapes: Polygon) -> None:
        for shape in shapes:
            self.draw.polygon([(x * self.unit, y * self.unit) for x, y in shape], colour)

    def oval(self, colour: str, x: float, y: float, across: float, down: float | None = None) -> None:
        down = down or across
        self.draw.ellipse([each * self.unit for each in (x - across, y - down, x + across, y + down)], colour)

    def line(self, colour: str, width: float, points: Polygon) -> None:
        scaled = [(x * self.unit, y * self.unit) for x, y in points]
        self.draw.line(scaled, colour, round(width * self.unit), "curve")

    def glow(self, colour: str, x: float, y: float, radius: float) -> None:
        side = round(2 * radius * self.unit)
        mask = Image.radial_gradient("L").point(lambda far: 200 * max(0, 1 - far / 180) ** 2)
        corner = round((x - radius) * self.unit), round((y - radius) * self.unit)
        self.image.paste(colour, corner, mask.resize((side, side), Image.Resampling.BILINEAR))

    def file(self) -> BytesIO:
        file = BytesIO()
        self.image.reduce(FINE).save(file, "PNG", compress_level=0)
        file.seek(0)
        return file


def placed(shape: Polygon, x: float, y: float, size: float) -> Polygon:
    """A shape of a 100 square, at `size`, with the middle of its foot at x, y."""
    return [(x + (across - 50) * size / 100, y + (down - 100) * size / 100) for across, down in shape]
