"""Players who take a side from a scenario's page."""

from django.utils.html import strip_tags

from armybuilder.battles.models import Battle
from tests.player import Player

MARK_III = "/games/gev/scenarios/mark-iii-attack/"
BASIC = "/games/ground-war/scenarios/basic/"
KURSK = "/games/wwii/scenarios/kursk-1943/"


def building(url, side, player=None):
    player = player or Player()
    player.url = player.client.post(url, {"build": side}).url
    return player


def playing(client, url, side, **fields):
    return Battle.objects.get(key=client.post(url, {"play": side, **fields}).url.split("/")[2])


def words(response):
    """What a page says, on one line."""
    return " ".join(strip_tags(response.text).split())
