"""Settings for guests and accounts."""

from datetime import timedelta

from . import environment

AUTH_USER_MODEL = "accounts.User"
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "lists:mine"

SIGN_UPS = environment.flag("ARMYBUILDER_SIGN_UPS", True)
#: Writes by guests at one address in ten minutes: thirty each for forty players. 0 is no limit.
WRITE_LIMIT = environment.whole("ARMYBUILDER_WRITE_LIMIT", 1200)

# A guest's cookie is the key to their lists. 400 days is the longest that browsers keep one.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_COOKIE_AGE = SESSION_COOKIE_AGE
SESSION_ENGINE = "armybuilder.accounts.sessions"
MESSAGE_STORAGE = "armybuilder.accounts.cookies.Messages"

AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

# By name and address together: a club shares one address, and a stranger elsewhere must not lock a name out.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 6
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "next", "csrfmiddlewaretoken"]
AXES_CLIENT_IP_CALLABLE = "armybuilder.accounts.throttle.network"
AXES_USERNAME_CALLABLE = "armybuilder.accounts.views.sign_in.guessed_name"
AXES_LOCKOUT_CALLABLE = "armybuilder.accounts.views.sign_in.locked_out"
