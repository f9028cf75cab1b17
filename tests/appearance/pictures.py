"""Pictures to upload."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.services.sheets import set_portrait
from pbpsite.appearance import uploads


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def upload(content=None, colour="red"):
    return SimpleUploadedFile("me.png", content or saved(Image.new("RGB", (60, 40), colour)))


def give_portrait(character, colour="red"):
    set_portrait(character, uploads.encode(upload(colour=colour), uploads.PORTRAIT))
    return f"/p/{character.portrait}/small.webp"


def opened(content):
    return Image.open(BytesIO(content))
