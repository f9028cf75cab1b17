import struct
import zlib
from contextlib import suppress
from io import BytesIO
from random import Random

import pytest
from PIL import ExifTags, Image, ImageCms

from pbpsite.appearance import uploads
from pbpsite.rules.problems import Refusal
from tests.appearance.pictures import opened, saved


def encode(content, shape=uploads.BANNER):
    return uploads.encode(BytesIO(content), shape)


def test_a_phone_photo_comes_out_upright_small_and_without_its_metadata():
    photo = Image.new("RGB", (4032, 3024), "blue")
    photo.paste("red", (0, 0, 2016, 3024))  # held upright, the sensor's left is the top
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "A Real Name"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    large, small = encode(
        saved(photo, "JPEG", exif=exif, icc_profile=profile, comment="At home"), uploads.PORTRAIT
    )
    image = opened(large)
    assert (image.size, opened(small).size) == ((480, 480), (192, 192))
    assert image.getpixel((400, 20))[0] > 200
    assert image.getpixel((20, 460))[2] > 200
    assert not {"exif", "icc_profile", "xmp"} & set(image.info)
    assert b"Real Name" not in large
    assert b"At home" not in large


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("JPEG", "L"),
        ("JPEG", "CMYK"),
        ("PNG", "1"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("GIF", "P"),
        ("WEBP", "RGBA"),
    ],
)
def test_each_ordinary_kind_of_file_is_read(kind, mode):
    content = saved(Image.new("RGB", (90, 30), "white").convert(mode), kind)
    image = opened(encode(content).large)
    assert image.size == (90, 30)
    assert min(image.convert("RGB").getpixel((5, 5))) > 240


def test_sixteen_bit_grey_stays_grey():
    image = opened(encode(saved(Image.new("I;16", (20, 20), 0x8000))).large)
    assert image.getpixel((5, 5))[0] == pytest.approx(128, abs=4)


def test_a_logo_keeps_its_shape_and_what_is_see_through():
    image = opened(encode(saved(Image.new("RGBA", (1536, 384))), uploads.LOGO).large)
    assert (image.size, image.getpixel((0, 0))[3]) == ((384, 96), 0)


def test_an_animation_gives_its_first_frame():
    red, blue = (Image.new("RGB", (20, 20), colour) for colour in ("red", "blue"))
    image = opened(encode(saved(red, "GIF", save_all=True, append_images=[blue])).large)
    assert image.n_frames == 1
    assert image.getpixel((5, 5))[0] > 200


def png_claiming(width, height):
    content = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + content[24:29]
    return content[:12] + header + struct.pack(">I", zlib.crc32(header)) + content[33:]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "Choose a JPEG, PNG, WebP or GIF"),
        (saved(Image.new("RGB", (9, 9)), "TIFF"), "Choose a JPEG, PNG, WebP or GIF"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "Save it as a JPEG first"),
        (saved(Image.effect_noise((200, 200), 50), "JPEG")[:3000], "damaged or stops short"),
        (png_claiming(6000, 6000), "6,000 × 6,000 pixels. A PNG can have 25 megapixels"),
        (png_claiming(30_000, 1), "20,000 pixels a side"),
        (png_claiming(60_000, 60_000), "too many pixels"),
    ],
    ids=range(7),
)
def test_anything_else_is_refused_with_the_reason(content, reason):
    with pytest.raises(Refusal, match=reason):
        encode(content)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP"])
def test_a_damaged_file_is_read_or_refused(kind):
    exif, chance, read = Image.Exif(), Random(1), 0
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ash"
    whole = saved(Image.linear_gradient("L").resize((24, 16)), kind, exif=exif)
    for _ in range(150):
        content = bytearray(whole)
        content[chance.randrange(min(len(whole), 120))] = chance.randrange(256)
        with suppress(Refusal):
            assert opened(encode(bytes(content), uploads.LOGO).small).format == "WEBP"
            read += 1
    assert read < 150


def test_a_picture_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(uploads, "MOST_SECONDS", 0.001)
    with pytest.raises(Refusal, match="choose another"):
        uploads.encode_apart(saved(Image.new("RGB", (9, 9))), uploads.LOGO)


def test_a_twelve_megapixel_webp_photo_is_read():
    content = saved(Image.new("RGB", (4080, 3072), "blue"), "WEBP", method=0)
    assert opened(uploads.encode_apart(content, uploads.PORTRAIT).large).size == (480, 480)
