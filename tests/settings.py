"""The production settings, with a fast password hasher and nothing kept on disk."""

from pathlib import Path

from pbpsite import settings as production

vars().update({name: value for name, value in vars(production).items() if name.isupper()})

DATA_DIR = Path("/nonexistent")
SECRET_KEY = "a key for tests, which guards nothing"
SIGNING_KEY = "07" * 32
SITE_URL = "http://testserver"
EMAIL_ENABLED = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

STATIC_ROOT = None
STORAGES = {
    **production.STORAGES,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
WHITENOISE_AUTOREFRESH = True
WHITENOISE_USE_FINDERS = True
