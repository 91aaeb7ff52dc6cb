"""A guest is a user, so that ownership has one shape."""

from hashlib import sha256

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from units.models.keys import new_key


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    last_seen = models.DateField(default=timezone.localdate, editable=False)

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username

    def get_session_auth_hash(self) -> str:
        """Changes with the password, and not with the secret key: see `sessions`."""
        return sha256(self.password.encode()).hexdigest()


class PrivateLink(models.Model):
    """Opens a guest's lists on another device. When two guests are merged, both links keep working."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    user = models.ForeignKey(User, models.CASCADE, related_name="private_links")

    def __str__(self) -> str:
        return f"Private link {self.pk}"


class Allowance(models.Model):
    """How much of a rate limit has been spent. Only `throttle` writes these."""

    #: A digest of what is counted and for whom.
    key = models.CharField(primary_key=True, max_length=64)
    spent = models.PositiveIntegerField(default=0)
    ends_at = models.DateTimeField()

    class Meta:
        verbose_name = "rate limit count"

    def __str__(self) -> str:
        return f"{self.spent} spent"

    @classmethod
    def prune(cls) -> int:
        return cls.objects.filter(ends_at__lte=timezone.now()).delete()[0]
