"""How the site meets the network: its names, HTTPS, a proxy, mail and logs."""

from ipaddress import ip_network
from urllib.parse import urlsplit

from . import environment

DEBUG = environment.flag("ARMYBUILDER_DEBUG")


def _host(given: str) -> str:
    """People paste a whole address, so the scheme and port are dropped."""
    try:
        name = urlsplit(given if "//" in given else f"//{given}").hostname
    except ValueError:
        name = None
    if not name:
        raise environment.wrong("ARMYBUILDER_HOSTS", f'"{given}" is not a host name.')
    return f"[{name}]" if ":" in name else name


HOSTS = [_host(each) for each in environment.items("ARMYBUILDER_HOSTS")]
ALLOWED_HOSTS = [*HOSTS, "localhost", "127.0.0.1", "[::1]"]
#: Set by `serve` when it serves a wi-fi: this machine's address there.
WIFI_ADDRESS = ""

HTTPS = environment.flag("ARMYBUILDER_HTTPS")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if HTTPS else 0
# These bind a club's other sites too, and for years, so the operator must ask for them.
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.flag("ARMYBUILDER_HTTPS_SUBDOMAINS")
SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W005", "security.W021"]

# `serve` speaks only HTTP, so HTTPS means a proxy, which is usually on the same machine.
_PROXY = environment.items("ARMYBUILDER_PROXY") or (["127.0.0.1", "::1"] if HTTPS else [])
#: Whatever connects is a proxy, as on a platform whose routers have no fixed address.
ANY_PROXY = "*" in _PROXY
try:
    PROXIES = [ip_network(each, strict=False) for each in _PROXY if each != "*"]
except ValueError as _fault:
    raise environment.wrong("ARMYBUILDER_PROXY", f"{_fault}. Give the proxy's address, such as 127.0.0.1.") from None

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
if (_SECURITY := environment.text("ARMYBUILDER_MAIL_SECURITY", "starttls").lower()) not in _PORTS:
    raise environment.wrong("ARMYBUILDER_MAIL_SECURITY", f'use starttls, tls or none, not "{_SECURITY}".')
#: Empty when the site sends no mail.
EMAIL_HOST = environment.text("ARMYBUILDER_MAIL_HOST")
EMAIL_PORT = environment.whole("ARMYBUILDER_MAIL_PORT", _PORTS[_SECURITY])
EMAIL_HOST_USER = environment.text("ARMYBUILDER_MAIL_USER")
EMAIL_HOST_PASSWORD = environment.text("ARMYBUILDER_MAIL_PASSWORD")
EMAIL_USE_TLS, EMAIL_USE_SSL = _SECURITY == "starttls", _SECURITY == "tls"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.text("ARMYBUILDER_MAIL_FROM", EMAIL_HOST_USER)
if EMAIL_HOST and "@" not in DEFAULT_FROM_EMAIL:
    raise environment.wrong("ARMYBUILDER_MAIL_FROM", "give the address that mail is sent from.")

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"keyless": {"class": "armybuilder.server.logs.Keyless", "format": "%(levelname)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "keyless"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A missing page, a wrong password and a short queue are not faults.
        **{name: {"level": "ERROR"} for name in ("django.request", "axes", "waitress.queue")},
    },
}
