"""The only settings module. docs/hosting.md lists what the environment can change."""

from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject
from django.utils.module_loading import import_string

from gin_site import environment

DATA_DIR = environment.data_dir()

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# Only `runserver` turns this on.
DEBUG = False

# The key is lazy, so that a command which signs nothing makes no data folder and opens no database.
SECRET_KEY = SimpleLazyObject(lambda: import_string("gin_site.ops.safeguards.load_secret_key")())

SITE_ORIGIN = environment.site_origin()
PROXIES = environment.trusted_proxies(bool(SITE_ORIGIN))
if SITE_ORIGIN:
    SECURE_SSL_HOST = urlsplit(SITE_ORIGIN).netloc
    ALLOWED_HOSTS = [split_domain_port(SECURE_SSL_HOST)[0], "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [SITE_ORIGIN]
else:
    # Accept any host, so that a phone on the home network can connect. This is safe because no
    # page is cached, so a URL built from a forged Host header goes only to whoever forged it.
    ALLOWED_HOSTS = ["*"]

if SITE_ORIGIN and SITE_ORIGIN.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These two checks ask for HSTS on every subdomain, but the subdomains may host other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "gin_site.ops",  # This comes before staticfiles, to override its `runserver` command.
    "gin_site.feedback",
    "game",
    "game.guards",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "gin_site.middleware.behind_tls",
    "django.middleware.security.SecurityMiddleware",
    "gin_site.budget.ProcessorBudget",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "gin_site.middleware.page_headers",
    "gin_site.middleware.redirects_for_scripts",
    "gin_site.languages.middleware",
    "django.middleware.locale.LocaleMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "gin_site.middleware.Limits",
    "gin_site.ops.safeguards.same_sqlite_file_middleware",
    "game.web.common.visitor.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "game.guards.notices.NoticeMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "gin_site.urls"
WSGI_APPLICATION = "gin_site.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "environment": "game.web.common.jinja.environment",
            "context_processors": [
                "game.web.common.jinja.context",
                "gin_site.languages.context",
                "gin_site.discovery.context",
            ],
        },
    }
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Browsers keep no cookie for longer than 400 days.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "gin_site.problems.csrf_failure"
# Django's default could put a rejected feedback form in the session, linking it to a player.
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

# By default an old Safari sends the whole of a long URL as the Referer of every request.
SECURE_REFERRER_POLICY = "strict-origin"

BACKUP_DAYS = 30  # Backups older than this are deleted.
OWNER = environment.owner()

# The fraction of one CPU core that an IP address may use continuously. Thirty players who share an
# address, such as a school class, need about half of this.
PROCESSOR_SHARE = 1 / 3

# The longest feedback message, all in emoji, is a quarter of this size once it is URL-encoded.
DATA_UPLOAD_MAX_MEMORY_SIZE = 256 * 1024
# The hand scorer's form has the most fields, with one for each card that is selected.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 200
# A URL path of more bytes is refused, so no view has to limit the length of its arguments.
MAX_PATH_BYTES = 4096
# No form takes a file, so none is ever spooled to disk.
FILE_UPLOAD_HANDLERS: list[str] = []

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
# Browsers and crawlers ask for /favicon.ico without being told to.
WHITENOISE_ROOT = _ASSETS / "static" / "root"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "gin_site.static_files.Storage"}}

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
# Each language is named in itself, for a visitor who cannot read the others.
LANGUAGES = [("en", "English"), ("es", "Español"), ("fr", "Français"), ("de", "Deutsch")]
LANGUAGE_COOKIE_NAME = "language"
LOCALE_PATHS = [DATA_DIR / "locale"]

# Only failures are logged. A line for each request or refusal would say when feedback was sent.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"]},
    "loggers": {
        "django": {"handlers": []},
        "django.security": {"level": "CRITICAL"},
        "django.server": {"level": "ERROR"},
    },
}
