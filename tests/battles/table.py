"""Players who start and join battles through the site's own pages."""

from django.test import Client

from armybuilder.battles.models import Battle
from tests.clubs.world import done, save_list, tanks


def play(client, list_url, how="alone", **fields):
    return Battle.objects.get(key=done(client.post(f"{list_url}play/", {"how": how, **fields})).split("/")[2])


def hosted(raw=None, client=None, **fields):
    """A host and their battle. By default their list is two heavy tanks, called Iron fist."""
    host = client or Client()
    return host, play(host, save_list(host, raw or tanks(2)).get_absolute_url(), **fields)


def join_url(battle):
    return f"/join/{battle.join_key}/"


def joined(battle, raw=None, client=None, **fields):
    guest = client or Client()
    saved = save_list(guest, raw or tanks(3, "Steel rain"))
    done(guest.post(join_url(battle), {"list": saved.get_absolute_url(), **fields}))
    return guest


def mark(client, battle, *marks):
    done(client.post(f"{battle.get_absolute_url()}marks/", {"mark": " ".join(marks)}))


def names(battle):
    return [side.name for side in battle.sides.all()]
