"""A guest is a user, so that ownership has one shape."""

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from units.models.keys import new_key


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    last_seen = models.DateField(default=timezone.localdate, editable=False)

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username


class PrivateLink(models.Model):
    """Opens a guest's lists on another device. When two guests are merged, both links keep working."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    user = models.ForeignKey(User, models.CASCADE, related_name="private_links")

    def __str__(self) -> str:
        return f"Private link {self.pk}"
