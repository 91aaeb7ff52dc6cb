"""People, and what they do at a club, all through the site's own pages."""

import json
import re
from datetime import UTC, datetime, timedelta
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.clubs.models import Club, ClubCatalogue, Entrant, Event, PublishedForce
from armybuilder.lists.models import SavedList
from tests.support import list_file, unit
from units import catalogues

NEXT_WEEK = datetime.now(UTC).replace(second=0, microsecond=0) + timedelta(days=7)


def member(name):
    client = Client()
    client.user = User.objects.create_user(name)
    client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
    return client


def done(response):
    """The address that a form led to. If it was refused, fail with the page's words."""
    assert response.status_code == 302, text(response)
    return response.url


def text(response):
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.content.decode())).split())


def refused(response, status=400):
    assert response.status_code == status
    return text(response)


def hidden(response, name):
    return re.search(rf'name="{name}"[^>]*\svalue="([^"]*)"', response.content.decode())[1]


def tanks(count, name="Iron fist", **settings):
    """A heavy tank is 1 armour unit and 6 victory points."""
    return {**list_file("gev", unit("heavy-tank", count), **settings), "name": name}


def as_upload(raw):
    return SimpleUploadedFile("list.json", json.dumps(raw).encode())


def save_list(client, raw):
    key = done(client.post("/lists/upload/", {"file": as_upload(raw)})).split("/")[2]
    return SavedList.objects.get(key=key)


def start_club(client, name="Leeds Gamers"):
    return Club.objects.get(slug=done(client.post("/clubs/new/", {"name": name, "time_zone": "UTC"})).split("/")[2])


def start_catalogue(client, club, game="gev"):
    url = done(client.post(f"{club.get_absolute_url()}catalogues/new/", {"game": game}))
    return ClubCatalogue.objects.get(catalogue__key=url.split("/")[2])


def change_item(client, row, key, **fields):
    done(
        client.post(f"{row.draft_url}item/?item={key}", {name.replace("s_", "s-", 1): v for name, v in fields.items()})
    )


def publish_revision(client, row):
    url = f"{row.draft_url}review/"
    done(client.post(url, {"seen": hidden(client.get(url), "seen")}))
    row.catalogue.refresh_from_db()
    return row.catalogue.current


def publishing(client, club, query, **fields):
    url = f"{club.get_absolute_url()}publish/?{query}"
    page = client.get(url)
    return client.post(url, {"seen": hidden(page, "seen"), "corrects": hidden(page, "corrects"), **fields})


def publish(client, club, saved, **fields):
    url = done(publishing(client, club, f"list={saved.key}", **{"player": "Olga", "mine": "on", **fields}))
    return PublishedForce.objects.get(key=url.split("/")[2])


def clock(moment):
    return f"{moment:%Y-%m-%dT%H:%M}"


def event_form(*sides, game="gev", **fields):
    """By default one side of 6 armour units, with lists due in a week."""
    form = {
        "name": "Spring clash",
        "starts_at": clock(NEXT_WEEK + timedelta(days=1)),
        "deadline": clock(NEXT_WEEK),
        "time_zone": "UTC",
        "revision": catalogues.built_in_revision(game).pk,
    }
    for slot, side in enumerate(sides or [{"name": "Players", "s-armour_units": 6}]):
        form |= {f"side{slot}-{name}": value for name, value in side.items()}
    return form | fields


def announce(client, club, *sides, game="gev", **fields):
    url = done(
        client.post(f"{club.get_absolute_url()}events/new/?game={game}", event_form(*sides, game=game, **fields))
    )
    return Event.objects.get(key=url.split("/")[2])


def editing(client, event, armour_units=6, **fields):
    side = {"id": event.sides.get().pk, "name": "Players", "s-armour_units": armour_units}
    return client.post(f"{event.get_absolute_url()}edit/", event_form(side, **fields))


def on_board(client, event, do, **fields):
    return client.post(f"{event.get_absolute_url()}board/", {"do": do, **fields})


class Player:
    """Someone who has taken a place."""

    def __init__(self, event, name, side=None, client=None):
        self.client = client or Client()
        self.url = done(self.client.post(event.get_absolute_url(), {"name": name, "side": side.pk if side else ""}))

    @property
    def entrant(self):
        return Entrant.objects.get(key=self.url.split("/")[2])

    def do(self, action, **fields):
        return self.client.post(self.url, {"do": action, **fields})

    def sending(self, raw):
        return self.do("upload", file=as_upload(raw))

    def submit(self, raw):
        done(self.sending(raw))
        return self.entrant.receipt

    def ruled(self, organiser, do, **fields):
        receipt = self.entrant.receipt
        return organiser.post(f"{self.url}rulings/", {"do": do, "receipt": receipt.number if receipt else "", **fields})
