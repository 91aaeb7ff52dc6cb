"""Django's settings. What an operator may change is read from the environment: see docs/hosting.md."""

from .base import *  # noqa: F403
from .hosting import *  # noqa: F403
from .sign_in import *  # noqa: F403
from .storage import *  # noqa: F403
