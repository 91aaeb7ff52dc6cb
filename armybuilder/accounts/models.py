"""A guest is a user, so that ownership has one shape."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from units.models.keys import new_key


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    #: The secret in a guest's private link.
    link_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    last_seen = models.DateField(default=timezone.localdate, editable=False)

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username
