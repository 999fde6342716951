"""Settings. None needs editing: docs/hosting.md lists the environment variables."""

from datetime import timedelta
from pathlib import Path

import environ
from csp.constants import NONE, SELF
from django.http.request import split_domain_port

from tabletwin.hosting import data_folder, network, services, variables
from tabletwin.hosting.errors import Obstacle

# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DEBUG = False
DATA_DIR, generated_key = data_folder.prepare(variables.text("TABLETWIN_DATA_DIR"))
GIVEN_SECRET_KEY = variables.text("TABLETWIN_SECRET_KEY")
SECRET_KEY = GIVEN_SECRET_KEY or generated_key

# One process, or several

DATABASE_URL = variables.address(
    "DATABASE_URL",
    schemes="postgres(ql)?",
    path="/[^@]+",
    like="postgresql://user:password@host/tabletwin",
)
REDIS_URL = variables.address(
    "REDIS_URL", schemes="rediss?", path=r"/?\d*", like="redis://host:6379/0"
)
EMBEDDED = not REDIS_URL
if REDIS_URL and not DATABASE_URL:
    raise Obstacle("REDIS_URL is for several processes, which need a DATABASE_URL too.")

DATABASES = {"default": services.database(DATABASE_URL, DATA_DIR)}
CHANNEL_LAYERS = {"default": services.channel_layer(REDIS_URL)}
CACHES = {"default": services.cache(REDIS_URL)}

# What is on a table. The order is that of panels which share a place, and of the menus.

TABLETWIN_TOOLS = [
    "safety.tool.TOOL",
    "tabletwin.games.matches.tool.TOOL",
    "initiative.tool.TOOL",
    "tabletwin.games.fights.tool.TOOL",
    "fecht.tool.TOOL",
    "chronicles.tables.tool.TOOL",
    "chronicles.nights.tool.TOOL",
    "chronicles.timers.tool.TOOL",
    "chronicles.notebook.tool.TOOL",
    "chronicles.counters.tool.TOOL",
    "chronicles.contests.tool.TOOL",
    "chronicles.experience.tool.TOOL",
    "chronicles.offers.tool.TOOL",
    "chronicles.rolls.tool.TOOL",
    "chronicles.sheets.tool.TOOL",
    "chronicles.people.tool.TOOL",
    "chronicles.feed.tool.TOOL",
    "chronicles.shared_screen.tool.TOOL",
]

# Lists the games that a user may open at a table.
TABLETWIN_GAME_LIBRARY = "tabletwin.games.workshop.catalogue.available"

# The panels that a shared screen is sent, drawn as for a player who has nothing of their own.
TABLETWIN_SHARED_SCREEN = [
    "title",
    "timers",
    "signals",
    "paused",
    "turn-strip",
    "pinned-counters",
    "match",
    "fecht-track",
    "fechtboard",
    "showing",
    "last-rolls",
]

# Dotted paths of observers that are told of safety signals, besides the table's own screens.
TABLETWIN_SIGNAL_OBSERVERS: list[str] = []

# Who can reach the site

LAN = variables.flag("TABLETWIN_LAN", False)
LAN_ADDRESS = next(iter(network.lan_addresses()), "") if LAN else ""
PUBLIC_URL = variables.text("TABLETWIN_PUBLIC_URL")

ALLOWED_HOSTS = [*network.LOOPBACK_HOSTS, *(network.lan_hosts() if LAN else [])]
if PUBLIC_URL:
    PUBLIC_URL = network.origin_of(PUBLIC_URL)
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")

HTTPS_ONLY = PUBLIC_URL.startswith("https:") and variables.flag("TABLETWIN_HTTPS_ONLY", not LAN)
if HTTPS_ONLY:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_HSTS_SECONDS = int(timedelta(days=30).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Django

INSTALLED_APPS = [
    "tabletwin",
    "tabletwin.games.matches",
    "tabletwin.games.workshop",
    "safety",
    "initiative",
    "fecht",
    "chronicles",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
]

MIDDLEWARE = [
    "tabletwin.hosting.health.HealthMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "tabletwin.hosting.middleware.SecureCookiesMiddleware",
    "tabletwin.hosting.middleware.UploadLimitMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "chronicles.receipts.middleware.RepeatedFormMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "chronicles.receipts.middleware.FirstFormMiddleware",
]

ROOT_URLCONF = "tabletwin.urls"
ASGI_APPLICATION = "tabletwin.asgi.application"
LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False
NUMBER_GROUPING = 3

TEMPLATES = [
    {
        "NAME": "django",
        "BACKEND": "chronicles.live.templates.Templates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["chronicles.templatetags.components", "chronicles.templatetags.parts"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "chronicles.members.accounts.site_policy",
            ],
        },
    }
]
FORM_RENDERER = "chronicles.live.forms.Renderer"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "tabletwin.games.workshop.finders.AceFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tabletwin.hosting.static_files.Storage"},
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "filters": {"private": {"()": "tabletwin.hosting.logs.WithoutRequests"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["private"]}
    },
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Django warns of each 404 with its path, and the path of a link is a secret.
        "django": {"level": "ERROR"},
        # Its advice is to edit the settings. The visitor's page names the option instead.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "axes": {"level": "ERROR"},
        # While Redis or PostgreSQL is away, these repeat every second what we say once.
        "channels_redis": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},
    },
}

# Accounts

AUTH_USER_MODEL = "chronicles.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "chronicles.members.passwords.LongEnough"},
    {"NAME": "chronicles.members.passwords.Uncommon"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
# A guest has no password, so this cookie is all that holds their seat between game nights.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

SIGN_UP_IS_OPEN = variables.flag("TABLETWIN_SIGN_UP", True)

EMAIL_URL = variables.address(
    "EMAIL_URL",
    schemes=r"smtp(s|\+tls|\+ssl)?|consolemail|filemail",
    path="[^@]*",
    like="smtp+tls://user:password@host:587",
)
if EMAIL_URL:
    vars().update(environ.Env.email_url_config(EMAIL_URL))
    EMAIL_TIMEOUT = 10
    mail_host = ALLOWED_HOSTS[-1] if PUBLIC_URL else "localhost"
    DEFAULT_FROM_EMAIL = variables.text("TABLETWIN_MAIL_FROM") or f"tabletwin@{mail_host}"

AXES_CLIENT_IP_CALLABLE = "chronicles.members.addresses.client_address"
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "chronicles.members.accounts.throttled_name"
AXES_LOCKOUT_TEMPLATE = "chronicles/members/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_DISABLE_ACCESS_LOG = True

# Celery

CELERY_BROKER_URL = REDIS_URL or "memory://localhost/"
CELERY_BROKER_TRANSPORT = "tabletwin.hosting.broker:Transport" if EMBEDDED else None
# With it, a worker that holds a task as Redis goes away crashes in trying to put the task back.
CELERY_BROKER_TRANSPORT_OPTIONS = {} if EMBEDDED else {"ack_emulation": False}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BEAT_SCHEDULER = "tabletwin.celery:Scheduler"
# Opening SQLite costs more than a tick does. A pooled connection goes back after every task.
CELERY_DB_REUSE_MAX = None if DATABASE_URL else 100
CELERY_WORKER_POOL = "threads"  # A prefork worker cannot start the children that heavy work needs.
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_DEFAULT_QUEUE = "ticks"
# Each has workers of its own: heavy work on the ticks' worker would stop the timers.
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {"ticks": {}, "moves": {}, "playtests": {}}
CELERY_TASK_ROUTES = {
    "tabletwin.games.matches.tasks.*": {"queue": "moves"},
    "tabletwin.games.workshop.tasks.*": {"queue": "playtests"},
}
CELERY_BEAT_SCHEDULE = {
    "tick": {"task": "chronicles.timers.tasks.tick", "schedule": 1, "options": {"expires": 5}},
    "resume-moves": {
        "task": "tabletwin.games.matches.tasks.resume_moves",
        "schedule": 5,
        "options": {"expires": 5},
    },
    "resume-playtests": {
        "task": "tabletwin.games.workshop.tasks.resume_playtests",
        "schedule": 30,
        "options": {"expires": 30},
    },
    **{
        f"call-{queue}": {
            "task": "tabletwin.tasks.call_worker",
            "schedule": 10,
            "options": {"queue": queue, "expires": 10},
        }
        for queue in ("moves", "playtests")
    },
    "clear-discarded": {
        "task": "tabletwin.tasks.clear_discarded",
        "schedule": 2,
        "options": {"expires": 2},
    },
    "clear-sessions": {"task": "tabletwin.tasks.clear_sessions", "schedule": timedelta(hours=1)},
    "purge-receipts": {
        "task": "chronicles.receipts.tasks.purge_receipts",
        "schedule": timedelta(hours=1),
    },
    "purge-signals": {"task": "safety.tasks.purge_signals", "schedule": timedelta(hours=1)},
}
