from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from pytest_django.asserts import assertContains, assertNotContains

from armybuilder.accounts.models import PrivateLink, User
from armybuilder.lists.models import SavedList
from units.models import Catalogue, Design

from .conftest import PASSWORD, sign_in, signed_in

pytestmark = pytest.mark.django_db
SIGN_UP = "/account/sign-up/"


def test_signing_up_keeps_the_guests_row_and_ends_their_private_link(client, guest):
    link = reverse("accounts:follow-link", args=[guest.private_links.get().key])
    tablet = Client()
    tablet.post(link)
    answer = client.post(f"{SIGN_UP}?next=/games/", {"username": "Bo", "password": PASSWORD})
    assert answer.url == "/games/"
    account = signed_in(client)
    assert (account.pk, account.username, account.is_guest, account.lists.count()) == (guest.pk, "Bo", False, 1)
    assert Client().post(link).status_code == 404
    assert tablet.get(account.lists.get().get_absolute_url()).status_code == 404


@pytest.mark.parametrize("url", ["/account/sign-in/", "/admin/login/"])
def test_signing_in_brings_a_guests_lists_designs_and_catalogues(client, guest, ada, url):
    Design.objects.create(owner=guest, ruleset="gev", key="wasp", name="Wasp", unit="helicopter")
    Catalogue.objects.create(owner=guest, ruleset="wwii", name="Mine")
    sign_in(client, url=url)
    assert signed_in(client) == ada
    assert (ada.lists.count(), ada.designs.count(), ada.catalogues.count()) == (1, 1, 1)
    assert list(User.objects.all()) == [ada]
    assert not PrivateLink.objects.exists()


def test_a_model_is_told_before_a_merge_while_the_guest_still_has_their_rows(client, guest, ada, monkeypatch):
    seen = []
    hook = classmethod(lambda cls, old, new: seen.append((old.lists.count(), new)))
    monkeypatch.setattr(Design, "before_merging_users", hook, raising=False)
    sign_in(client)
    assert seen == [(1, ada)]


def test_signing_in_from_another_account_moves_nothing(client, ada):
    client.post(SIGN_UP, {"username": "Bo", "password": PASSWORD})
    client.post(reverse("lists:new"), {"ruleset": "gev"})
    sign_in(client)
    assert signed_in(client) == ada
    assert SavedList.objects.get().owner.username == "Bo"


def test_a_wrong_password_leaves_the_guest_as_they_were(client, guest, ada):
    assertContains(sign_in(client, password="guess"), "do not match")
    assert signed_in(client) == guest


def test_capitals_in_a_username_do_not_count(client, ada):
    sign_in(client, "aDA")
    assert signed_in(client) == ada


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"username": "ADA"}, "is taken"),
        ({"username": "two words"}, "valid username"),
        ({"username": "x" * 300}, "at most 150"),
        ({"username": "a\0b"}, "Null characters"),
        ({"password": "short"}, "too short"),
        ({"password": "password1"}, "too common"),
        ({"email": "nowhere"}, "valid email"),
    ],
)
def test_a_bad_sign_up_says_why_and_leaves_the_guest_a_guest(client, guest, ada, form, message):
    assertContains(client.post(SIGN_UP, {"username": "Bo", "password": PASSWORD} | form), message)
    assert signed_in(client).is_guest


@pytest.mark.parametrize("name", ["x" * 300, "a\0b"])
def test_an_impossible_username_is_refused_at_sign_in(client, name):
    assertContains(sign_in(client, name), "errorlist")


@pytest.mark.parametrize("url", ["/account/sign-in/", SIGN_UP])
def test_next_never_leads_to_another_site(client, ada, url):
    name = "Bo" if url == SIGN_UP else "Ada"
    assert sign_in(client, name, url=f"{url}?next=https://example.org/").url == reverse("lists:mine")


def test_sign_ups_can_be_closed(client, settings):
    settings.SIGN_UPS = False
    assertContains(client.post(SIGN_UP, {"username": "Bo", "password": PASSWORD}), "closed", status_code=403)
    assertNotContains(client.get(reverse("accounts:sign-in")), SIGN_UP)
    assert not User.objects.exists()


def test_signing_out_takes_a_post_and_never_strands_a_guest(client, guest, ada):
    out = reverse("accounts:sign-out")
    client.post(out)
    assert signed_in(client) == guest
    sign_in(client)
    client.get(out)
    assert signed_in(client) == ada
    client.post(out)
    assert signed_in(client) is None


def test_six_wrong_guesses_lock_out_that_name_at_that_address_only(client, ada):
    User.objects.create_user("Bo", password=PASSWORD)
    statuses = [sign_in(client, name, "guess").status_code for name in ("Ada", "ada", "ADA") * 2]
    assert statuses == [200] * 5 + [429]
    assertContains(sign_in(client), "Too many wrong passwords", status_code=429)
    assert sign_in(Client(), "Bo").status_code == 302
    assert sign_in(Client(), REMOTE_ADDR="192.0.2.9").status_code == 302
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(client).status_code == 302


def test_the_admin_makes_an_account_and_neither_lists_guests_nor_deletes_anyone(admin_client, guest, ada):
    form = {"username": "Bo", "password1": PASSWORD, "password2": PASSWORD, "usable_password": "true"}
    assertContains(admin_client.post("/admin/accounts/user/add/", form, follow=True), "added successfully")
    assert sign_in(Client(), "Bo").status_code == 302
    assertNotContains(admin_client.get("/admin/accounts/user/"), guest.username)
    assert admin_client.post(f"/admin/accounts/user/{ada.pk}/delete/", {"post": "yes"}).status_code == 403


@pytest.mark.parametrize(("minutes", "known"), [(1, True), (-1, False)])
def test_a_session_counts_until_it_expires(client, guest, minutes, known):
    Session.objects.update(expire_date=timezone.now() + timedelta(minutes=minutes))
    assert client.get(guest.lists.get().get_absolute_url()).status_code == (200 if known else 404)
