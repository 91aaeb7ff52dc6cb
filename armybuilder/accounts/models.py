"""A guest is a user, so that ownership has one shape."""

import unicodedata
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from units.models.keys import new_key


def caseless(username: str) -> str:
    """In any script. SQLite folds case for ASCII only, so this is never left to the database."""
    return unicodedata.normalize("NFKC", username).casefold()


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    last_seen = models.DateField(default=timezone.localdate, editable=False)
    #: What spellings of the username that differ only in capitals share. Accounts of release 0.1.0 may share one.
    caseless_name = models.TextField(db_index=True, editable=False, default="")
    #: Names the browser that made this user, until that browser is seen to have their session: see `guests`.
    first_browser = models.CharField(max_length=64, unique=True, null=True, blank=True, editable=False)

    def __str__(self) -> str:
        return "Guest" if self.is_guest else self.username

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.caseless_name = caseless(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "caseless_name"]
        super().save(*args, **kwargs)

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


class SentForm(models.Model):
    """A form that has made something, so that sending it again makes nothing. Only `repeats` writes these."""

    KEPT_FOR = timedelta(days=30)

    #: A digest of the form's token and all else that it held.
    key = models.CharField(primary_key=True, max_length=64)
    #: Where it led.
    location = models.TextField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Form sent at {self.created_at}"

    @classmethod
    def prune(cls) -> int:
        return cls.objects.filter(created_at__lt=timezone.now() - cls.KEPT_FOR).delete()[0]
