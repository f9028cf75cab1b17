"""From an uploaded file to a new picture that holds nothing of it but its pixels."""

import logging
import subprocess
import sys
import threading
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import IO, NamedTuple

import msgspec
from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from pbpsite.rules.problems import Refusal

# What can be read in 250 MB. A plain JPEG is shrunk as it is read; the others are unpacked whole.
MOST_MEGAPIXELS = {"JPEG": 110, "progressive JPEG": 13, "PNG": 25, "GIF": 25, "WebP": 13}
MOST_SECONDS = 20
LONGEST_SIDE = 20_000
STRIP = 16  # rows of the shrunken picture
HEIC_BRANDS = {b"ftypheic", b"ftypheix", b"ftypmif1", b"ftypmsf1"}
HEIC = (
    "That is a HEIC photo, which the site cannot read. Save it as a JPEG first. "
    "An iPhone does that by itself if you choose the photo from its Photo Library."
)
NOT_A_PICTURE = "That file is not a picture that the site can read. Choose a JPEG, PNG, WebP or GIF."
DAMAGED = "That picture is damaged or stops short. Save it again, or choose another."
TOO_LARGE = "That picture has too many pixels. Scale it down to 2,000 a side, and send it again."

logger = logging.getLogger(__name__)
_one_at_a_time = threading.Lock()


@dataclass(frozen=True)
class Shape:
    large: tuple[int, int]
    small: tuple[int, int]
    square: bool = False

    def enough_of(self, size: tuple[int, int]) -> tuple[int, int]:
        """The size to shrink a picture to, before it is known which way up it goes."""
        by_length = 1 if self.square else max(self.large) / max(size)
        scale = min(1, by_length, min(self.large) / min(size))
        return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


PORTRAIT = Shape((480, 480), (192, 192), square=True)
LOGO = Shape((384, 256), (216, 144))
BANNER = Shape((1920, 1280), (720, 480))


class Encoded(NamedTuple):
    large: bytes
    small: bytes


def encode_apart(content: bytes, shape: Shape) -> Encoded:
    """In a process of its own, so that a worker neither grows by a large picture nor hangs on a bad one."""
    command = [sys.executable, "-P", "-m", __name__, msgspec.json.encode(shape).decode()]
    with _one_at_a_time:
        try:
            done = subprocess.run(  # noqa: S603 (no part of the command is a member's)
                command, input=content, capture_output=True, check=True, timeout=MOST_SECONDS
            )
        except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
            logger.warning("Could not read a picture: %s %s", error, error.stderr)
            raise Refusal(DAMAGED) from error
    result: Encoded | str = msgspec.msgpack.decode(done.stdout, type=Encoded | str)
    if isinstance(result, str):
        raise Refusal(result)
    return result


def encode(file: IO[bytes], shape: Shape) -> Encoded:
    image = _decode(file, shape)
    if shape.square:
        side = min(*image.size, shape.large[0])
        image = ImageOps.fit(image, (side, side), centering=(0.5, 0.25))  # a face is above the middle
    return Encoded(_webp(image, shape.large), _webp(image, shape.small))


def _decode(file: IO[bytes], shape: Shape) -> Image.Image:
    if file.read(12)[4:] in HEIC_BRANDS:
        raise Refusal(HEIC)
    file.seek(0)
    try:
        with Image.open(file, formats=["JPEG", "PNG", "GIF", "WEBP"]) as opened:
            _check_size(opened)
            size = shape.enough_of(opened.size)
            opened.draft("RGB", size)
            image = _shrunk(opened, min(size, opened.size))
            with suppress(ImageCms.PyCMSError, OSError):  # a phone's wide colours would look washed out
                if profile := opened.info.get("icc_profile"):
                    srgb = ImageCms.createProfile("sRGB")
                    ImageCms.profileToProfile(image, BytesIO(profile), srgb, inPlace=True)
            image.info = {"exif": opened.getexif().tobytes()}
    except UnidentifiedImageError as error:
        raise Refusal(NOT_A_PICTURE) from error
    except Image.DecompressionBombError as error:
        raise Refusal(TOO_LARGE) from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise Refusal(DAMAGED) from error
    ImageOps.exif_transpose(image, in_place=True)
    image.info = {}
    return image


def _check_size(image: Image.Image) -> None:
    kind = {"MPO": "JPEG", "WEBP": "WebP"}.get(str(image.format), str(image.format))
    kind = f"progressive {kind}" if image.info.get("progressive") else kind
    if image.width * image.height > MOST_MEGAPIXELS[kind] * 1e6 or max(image.size) > LONGEST_SIDE:
        raise Refusal(
            f"That picture is {image.width:,} × {image.height:,} pixels. A {kind} can have "
            f"{MOST_MEGAPIXELS[kind]} megapixels at most, and {LONGEST_SIDE:,} pixels a side. "
            "Scale it down, and send it again."
        )


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A strip at a time, since converting it whole would take its memory twice more."""
    result = Image.new("RGBA" if image.has_transparency_data else "RGB", size)
    scale = image.height / result.height
    for row in range(0, result.height, STRIP):
        rows = min(STRIP, result.height - row)
        start, end = row * scale, min((row + rows) * scale, image.height)
        top, bottom = (
            max(0, int(start - 3 * scale)),
            min(image.height, int(end + 3 * scale)),
        )  # the filter's reach
        strip = image.crop((0, top, image.width, bottom))
        if strip.mode.startswith("I"):  # 16-bit grey, which converting would clip to white
            strip = strip.point(lambda value: value / 256)
        box = (0, start - top, image.width, end - top)
        result.paste(
            strip.convert(result.mode).resize((result.width, rows), Image.Resampling.LANCZOS, box), (0, row)
        )
    return result


def _webp(image: Image.Image, size: tuple[int, int]) -> bytes:
    """Shrinks `image` itself."""
    image.thumbnail(size, Image.Resampling.LANCZOS)
    file = BytesIO()
    image.save(file, "WEBP", quality=85, method=2)
    return file.getvalue()


def _answer() -> Encoded | str:
    try:
        return encode(BytesIO(sys.stdin.buffer.read()), msgspec.json.decode(sys.argv[1], type=Shape))
    except Refusal as refusal:
        return str(refusal)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.msgpack.encode(_answer()))
