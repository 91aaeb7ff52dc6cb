"""A form as a browser holds it, and steps that several of these tests take."""

from bs4 import BeautifulSoup

from armybuilder.clubs.models import Invitation
from tests.clubs.world import done, member

PASSWORD = "a long way to Tipperary"


class OpenForm:
    """The form with a given button, as it was drawn. It can be sent long after, and more than once."""

    def __init__(self, client, url, button, page=None):
        self.client = client
        soup = BeautifulSoup((page or client.get(url)).text, "html.parser")
        buttons = soup.find_all("button")
        pressed = next(each for each in buttons if button in (each.get_text(strip=True), each.get("aria-label")))
        form = pressed.find_parent("form")
        self.url = form.get("action") or url
        self.fields = {}
        for control in form.find_all(["input", "textarea", "select"], attrs={"name": True}):
            self.fields.setdefault(control["name"], []).extend(_sent_for(control))
        if pressed.get("name"):
            self.fields[pressed["name"]] = [pressed["value"]]

    def __getitem__(self, name):
        return self.fields[name][-1]

    def send(self, typed=None):
        return self.client.post(self.url, self.fields | (typed or {}))


def _sent_for(control):
    if control.name == "textarea":
        return [control.get_text().removeprefix("\n")]
    if control.name == "select":
        return [(control.find("option", selected=True) or control.find("option"))["value"]]
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] if control.has_attr("checked") else []
    return [] if control.get("type") == "file" else [control.get("value", "")]


def second_organiser(first, club, name="oscar"):
    done(first.post(f"{club.get_absolute_url()}settings/", {"do": "invite"}))
    other = member(name)
    done(other.post(Invitation.objects.filter(club=club).latest("pk").get_absolute_url()))
    return other


def delete_account(client):
    """For a guest, or for a `member`, who has no password until now."""
    if user := getattr(client, "user", None):
        user.set_password(PASSWORD)
        user.save()
        client.force_login(user, "django.contrib.auth.backends.ModelBackend")
    done(client.post("/account/delete/", {"password": PASSWORD}))
