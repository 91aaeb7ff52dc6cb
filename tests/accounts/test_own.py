import io
import json
import re
from zipfile import ZipFile

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains

from armybuilder.accounts.models import User
from armybuilder.lists.models import SavedList
from tests.support import list_file, unit
from units.models import Design
from units.rules.refusal import Refusal

from .conftest import PASSWORD, sign_in, signed_in

pytestmark = pytest.mark.django_db
NEW = "mind the gap 42"


@pytest.mark.parametrize("name", ["account", "password", "email", "data", "delete"])
def test_a_stranger_is_sent_to_sign_in(client, name):
    url = reverse(f"accounts:{name}")
    assert client.get(url).url == client.post(url).url == f"/account/sign-in/?next={url}"


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(client, ada):
    tablet, url = Client(), reverse("accounts:password")
    sign_in(client)
    sign_in(tablet)
    assertContains(client.post(url, {"old_password": "guess", "new_password": NEW}), "not your password")
    assertContains(client.post(url, {"old_password": PASSWORD, "new_password": "123"}), "too short")
    client.post(url, {"old_password": PASSWORD, "new_password": NEW})
    assert client.get(reverse("accounts:account")).status_code == 200
    assert tablet.get(reverse("accounts:account")).status_code == 302
    assert sign_in(tablet, password=NEW).status_code == 302


def test_changing_the_address_needs_the_password(client, ada):
    sign_in(client)
    client.post(reverse("accounts:email"), {"email": "thief@example.org", "password": "guess"})
    assert signed_in(client).email == "ada@example.org"
    client.post(reverse("accounts:email"), {"email": "new@example.org", "password": PASSWORD})
    assert signed_in(client).email == "new@example.org"


def test_without_mail_the_reset_page_names_the_command(client):
    assertContains(client.get(reverse("accounts:reset")), "armybuilder changepassword")


def test_a_mailed_link_resets_the_password_once_and_ends_a_lockout(client, ada, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    for _ in range(6):
        sign_in(client, password="guess")
    client.post(reverse("accounts:reset"), {"email": "ADA@example.org"})
    [mail] = mailoutbox
    assert mail.to == ["ada@example.org"]
    link = re.search(r"http://\S+", mail.body)[0]
    client.post(client.get(link).url, {"new_password": NEW})
    assert sign_in(client, password=NEW).status_code == 302
    assertContains(Client().get(link, follow=True), "has been used")


def test_one_mailbox_gets_three_reset_mails_at_most(client, ada, settings, mailoutbox):
    settings.EMAIL_HOST = "localhost"
    answers = [client.post(reverse("accounts:reset"), {"email": ada.email}) for _ in range(4)]
    assert [answer.status_code for answer in answers] == [302, 302, 302, 429]
    assert len(mailoutbox) == 3


def test_the_download_has_each_list_file_alone_and_other_data_by_model(client, guest, monkeypatch):
    raw = list_file("gev", unit("infantry")) | {"name": "../Night raid"}
    monkeypatch.setattr(SavedList, "personal_data", classmethod(lambda cls, user: [raw, raw]), raising=False)
    monkeypatch.setattr(Design, "personal_data", classmethod(lambda cls, user: [{"of": user.pk}]), raising=False)
    archive = ZipFile(io.BytesIO(client.get(reverse("accounts:data")).content))
    files = {name: json.loads(archive.read(name)) for name in archive.namelist()}
    assert files["lists/saved-lists/001-night-raid.json"] == files["lists/saved-lists/002-night-raid.json"] == raw
    assert [name for name in files if "design" in name] == ["units/designs.json"]
    assert files["units/designs.json"] == [{"of": guest.pk}]
    assert files["account.json"]["guest"] is True


def test_deleting_an_account_needs_its_password_and_takes_only_its_own(client, guest, ada):
    browser, url = Client(), reverse("accounts:delete")
    sign_in(browser)
    browser.post(reverse("lists:new"), {"ruleset": "gev"})
    assertContains(browser.post(url), "required")
    assertContains(browser.post(url, {"password": "guess"}), "not your password")
    browser.post(url, {"password": PASSWORD})
    assert list(User.objects.all()) == [guest] == [saved.owner for saved in SavedList.objects.all()]
    assert "_auth_user_id" not in browser.session


def test_a_guest_can_delete_their_data_but_not_by_looking(client, guest):
    client.get(reverse("accounts:delete"))
    assert SavedList.objects.exists()
    client.post(reverse("accounts:delete"))
    assert not User.objects.exists()
    assert not SavedList.objects.exists()


def test_a_model_can_stop_a_deletion_and_all_is_as_it_was(client, guest, monkeypatch):
    def refuse(cls, user):
        user.lists.all().delete()
        raise Refusal("Hand your club on first.")

    monkeypatch.setattr(Design, "before_deleting_user", classmethod(refuse), raising=False)
    assertContains(client.post(reverse("accounts:delete")), "Hand your club on first.", status_code=409)
    assert signed_in(client).lists.count() == 1
