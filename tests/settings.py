"""The production settings, with a fast password hasher and no data folder."""

import os
import tempfile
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

_database = production.DATABASES["default"]
if _database["ENGINE"].endswith("sqlite3"):
    # A file, not memory: the threads of a live server or a race test each need a connection of their own.
    _file = str(Path(tempfile.gettempdir(), f"pbpsite-test-{os.getpid()}.sqlite3"))
    _options = {**_database["OPTIONS"], "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF"}
    _database = {**_database, "NAME": _file, "TEST": {"NAME": _file}, "OPTIONS": _options}
DATABASES = {"default": {**_database, "CONN_MAX_AGE": 0}}
