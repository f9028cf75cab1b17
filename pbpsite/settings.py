"""Production settings that need no configuration. A host changes them through the environment."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured

from pbpsite.ops import datadir

# Lets annotations such as ModelForm[Community] be evaluated.
django_stubs_ext.monkeypatch()

env = environ.Env()


def _has_address(name: str, pattern: str, example: str) -> bool:
    """The complaint never repeats the address, which may hold a password."""
    address = env.str(name, default="")
    if address and not re.fullmatch(pattern, address):
        raise ImproperlyConfigured(
            f"{name} must look like {example}. In a password, write / as %2F, # as %23, ? as %3F, "
            "[ as %5B, ] as %5D and % as %25."
        )
    return bool(address)


_SIGN_IN = r"([^/#?\[\]]*@)?"

_package = Path(__file__).resolve().parent
# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent
DOCS_DIR = ASSETS_DIR / "docs"
DATA_DIR = datadir.locate()

DEBUG = env.bool("PBP_DEBUG", default=False)
SECRET_KEY = env.str("PBP_SECRET_KEY", default="") or datadir.read_key(DATA_DIR / datadir.SECRET_KEY_FILE)
SIGNING_KEY = env.str("PBP_SIGNING_KEY", default="")  # when empty, the key file in DATA_DIR is used
SITE_NAME = env.str("PBP_SITE_NAME", default="pbpsite")
OPEN_SIGN_UP = env.bool("PBP_OPEN_SIGN_UP", default=True)

# Addresses

SITE_URL: str = env.str("PBP_SITE_URL", default="").strip().rstrip("/").lower() or "http://127.0.0.1:8000"
_site = urlsplit(SITE_URL)
if _site.scheme not in {"http", "https"} or not _site.hostname or _site.path or _site.query:
    raise ImproperlyConfigured(f"PBP_SITE_URL must look like https://dice.example.org, not {SITE_URL!r}.")
ALLOWED_HOSTS = [
    f"[{_site.hostname}]" if ":" in _site.hostname else _site.hostname,
    *("localhost", "127.0.0.1", "[::1]"),
    *env.list("PBP_ALLOWED_HOSTS", default=[]),
]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
ROOT_URLCONF = "pbpsite.urls"
WSGI_APPLICATION = "pbpsite.wsgi.application"

# Security

BEHIND_PROXY = env.bool("PBP_BEHIND_PROXY", default=False)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if BEHIND_PROXY else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _site.scheme == "https"
# Only the proxy knows that a request came over HTTPS. Without its word a redirect would never end.
SECURE_SSL_REDIRECT = BEHIND_PROXY and _site.scheme == "https"
SECURE_SSL_HOST = _site.netloc
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _site.scheme == "https" else 0
# HSTS for subdomains and preloading would bind the rest of the host's domain, perhaps the forum itself.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)
MAX_REQUEST_BYTES = 10 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 2**20
# Percent-encoding takes 90 times its size to decode, so a form for longer text than this is multipart.
MAX_URL_ENCODED_BYTES = 2**19
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
DATA_UPLOAD_MAX_NUMBER_FILES = 5

# Apps

INSTALLED_APPS = [
    "pbpsite.site",
    "pbpsite.api",
    "pbpsite.ops",
    "pbpsite.competitions",
    "pbpsite.cards",
    "battles",
    "battles.expeditions",
    "battles.rewards",
    "battles.rolls",
    "characters",
    "characters.purses",
    "characters.shop",
    "pbpsite.rulesets",
    "pbpsite.notifications",
    "pbpsite.appearance",
    "pbpsite.communities",
    "pbpsite.accounts",
    "pbpsite.web",
    "crispy_forms",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "pbpsite.web.middleware.TextGZipMiddleware",
    "pbpsite.web.middleware.GuardMiddleware",
    "pbpsite.web.forms.once.OnceMiddleware",
    "pbpsite.web.middleware.LastingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "pbpsite.web.middleware.RefusalLimitMiddleware",
    "pbpsite.web.forms.saving.SaveLockMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "pbpsite.site.context.site",
            ],
        },
    }
]
FORM_RENDERER = "pbpsite.web.forms.fields.Renderer"
CRISPY_ALLOWED_TEMPLATE_PACKS = ["pbp"]
CRISPY_TEMPLATE_PACK = "pbp"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# `serve` and `jobs` call each of these with the time, every few seconds.
PERIODIC_JOBS = [
    "battles.services.deadlines.check_all",
    "battles.services.automatic.chain.finish_all",
    "pbpsite.notifications.services.delivery.send_mail",
    "pbpsite.notifications.services.delivery.send_announcements",
    "pbpsite.ops.services.housekeeping.tidy",
]

# Database

_database: dict[str, Any] = (
    env.db("DATABASE_URL")
    if _has_address(
        "DATABASE_URL",
        rf"\w+://{_SIGN_IN}[^/#?@]*(/[^#?@]*)?(\?[^#@]*)?",
        "postgres://user:password@host/database",
    )
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "site.sqlite3"}
)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
    _database["CONN_HEALTH_CHECKS"] = True
else:
    raise ImproperlyConfigured("DATABASE_URL must look like postgres://user:password@host/database.")
DATABASES = {"default": {**_database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Each process has caches of its own. A key names all that its value depends on, so nothing is invalidated.
_in_memory: dict[str, Any] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}
CACHES = {
    "default": _in_memory,
    # What {% cache %} keeps unless it names another: links, cards and log entries of 1 or 2 KB.
    "template_fragments": _in_memory | {"LOCATION": "fragments", "OPTIONS": {"MAX_ENTRIES": 1000}},
    # Packed pages of about 3 KB, badges of 3 KB and cards of 15 KB.
    "rolls": _in_memory | {"LOCATION": "rolls", "TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 1000}},
    # Live cards of 10 to 100 KB.
    "cards": _in_memory | {"LOCATION": "cards", "TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 200}},
}

# Accounts

AUTH_USER_MODEL = "communities.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # turns can be weeks apart

# E-mail

EMAIL_ENABLED = _has_address(
    "PBP_EMAIL_URL",
    rf"smtp(\+tls|\+ssl)?://{_SIGN_IN}[^/#?@]+:\d{{1,5}}/?(\?[^#@]*)?",
    "smtp+tls://user:password@host:587",
)
if EMAIL_ENABLED:
    vars().update(env.email_url("PBP_EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("PBP_EMAIL_FROM", default=f"pbpsite@{_site.hostname}")

# Static files

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"},
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refused request is routine, and its address may hold an invitation's code.
        "django.request": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "django.security.csrf": {"level": "ERROR"},
    },
}
