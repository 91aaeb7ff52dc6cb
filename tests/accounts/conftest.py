import pytest
from django.urls import reverse

from armybuilder.accounts.models import User

PASSWORD = "tread lightly 77"


@pytest.fixture
def ada(db):
    return User.objects.create_user("Ada", "ada@example.org", PASSWORD)


@pytest.fixture
def guest(client, db):
    """`client` as a guest with one list."""
    client.post(reverse("lists:new"), {"ruleset": "gev"})
    return User.objects.get(is_guest=True)


def sign_in(client, username="Ada", password=PASSWORD, url="/account/sign-in/", **extra):
    return client.post(url, {"username": username, "password": password}, **extra)


def signed_in(client):
    return User.objects.filter(pk=client.session.get("_auth_user_id")).first()
