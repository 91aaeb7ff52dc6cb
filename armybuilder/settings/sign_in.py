"""Settings for guests and accounts."""

AUTH_USER_MODEL = "accounts.User"

# A guest's cookie is the key to their lists. 400 days is the longest that browsers keep one.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
CSRF_COOKIE_AGE = SESSION_COOKIE_AGE
