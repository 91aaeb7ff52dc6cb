"""Django's settings. What an operator may change is read from the environment, in `hosting`."""

from .base import *  # noqa: F403
from .hosting import *  # noqa: F403
from .sign_in import *  # noqa: F403
