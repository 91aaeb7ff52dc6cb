"""Settings that are the same on every server."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
# A wheel holds templates, static files and fixtures inside the package; a checkout has them beside it.
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
CATALOGUE_FIXTURES = ASSETS / "fixtures"

INSTALLED_APPS = [
    "armybuilder.server",
    "armybuilder.clubs",
    "armybuilder.scenarios",
    "armybuilder.battles",
    "armybuilder.solver",
    "armybuilder.printing",
    "armybuilder.odds",
    "armybuilder.owned",
    "armybuilder.vehicles",
    "armybuilder.games",
    "armybuilder.lists",
    "armybuilder.catalogues",
    "armybuilder.accounts",
    "armybuilder.web",
    "units",
    "axes",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    # First, because the answer to a fault in any other depends on it.
    "django_htmx.middleware.HtmxMiddleware",
    "armybuilder.server.middleware.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "armybuilder.web.middleware.content_security_policy",
    "armybuilder.accounts.cookies.Sessions",
    "armybuilder.web.offline.name_the_user",
    "django.middleware.common.CommonMiddleware",
    "armybuilder.accounts.cookies.take_over_csrf",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "armybuilder.accounts.middleware.renew_visit",
    "armybuilder.accounts.middleware.ResumeFirstVisit",
    "armybuilder.accounts.throttle.LimitAnonymousWrites",
    "axes.middleware.AxesMiddleware",
    "armybuilder.web.turns.TakeTurns",
    # Last, because it calls the view itself.
    "armybuilder.accounts.repeats.AnswerRepeats",
]

ROOT_URLCONF = "armybuilder.server.root"
WSGI_APPLICATION = "armybuilder.wsgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CSRF_FAILURE_VIEW = "armybuilder.web.faults.csrf_failure"

_TEMPLATE_LOADERS = ["armybuilder.moved.files.TemplateLoader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _TEMPLATE_LOADERS)],
            "builtins": [
                "armybuilder.web.tags",
                "armybuilder.web.components",
                "armybuilder.web.terms",
                "django.templatetags.static",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "armybuilder.moved.files.StaticFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "armybuilder.web.storage.HashedStorage"},
}
WHITENOISE_USE_FINDERS = True

# A pasted sheet may be 10 MB, which form encoding can treble.
DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024 * 1024
# An import's preview sends a field for each column, and one for each cell that has been corrected.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3_000

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
USE_TZ = True
DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i T"
