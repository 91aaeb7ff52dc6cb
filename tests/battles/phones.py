"""Players at a battle, who send marks as the sheet's script does."""

from urllib.parse import urlencode

from django.urls import reverse

from armybuilder.battles import log, starting
from armybuilder.battles.models import Battle
from armybuilder.battles.state import state_of
from armybuilder.lists import sources
from tests.player import Player
from tests.support import list_file, unit
from units.rules.play.sheet import every_piece

#: An Ogre Mk III has 45 treads and 4 secondary batteries.
OGRE = list_file("gev", unit("heavy-tank", 2), unit("ogre-mk-3"))
TREADS = "1:1:1:treads"
TANKS = list_file("ground-war", unit("tanks", 2))


def fields(button, counter, *, turn=1, furthest_turn=None, device="a"):
    """`button` is `side:path:copy:track:marked`."""
    named = dict(zip(("side", "path", "copy", "track", "marked"), button.split(":"), strict=True))
    return {**named, "turn": turn, "furthest_turn": furthest_turn or turn, "counter": counter, "device": device}


def form_of(marks, since=0):
    return [("since", since), *(("edit", urlencode(mark)) for mark in marks)]


class Phone:
    def __init__(self, client, battle):
        self.client = client
        self.key = battle.key

    def url(self, name):
        return reverse(f"battles:{name}", args=[self.key])

    def send(self, *marks, since=0):
        body = urlencode(form_of(marks, since))
        content_type = "application/x-www-form-urlencoded"
        return self.client.post(self.url("marks"), body, content_type, headers={"HX-Request": "true"})

    def press(self, *buttons):
        """With JavaScript off, one request to each."""
        for button in buttons:
            response = self.client.post(self.url("marks"), {"mark": button})
        return response

    @property
    def battle(self):
        return Battle.objects.get(key=self.key)

    @property
    def state(self):
        return state_of(self.battle)

    def levels(self):
        """What the sheet shows as ticked, by `side:path:copy:track`."""
        levels = {}
        for side in self.state.sides:
            for piece in every_piece(side.sheet.pieces):
                path = ".".join(map(str, piece.path))
                for track, level in piece.marked.items():
                    if level:
                        levels[f"{side.side.number}:{path}:{piece.copy}:{track}"] = level
        return levels

    def log(self):
        return {turn.number: [change.words for change in turn.changes] for turn in log.by_turn(self.state)}


class Table:
    """Two guests, each with a copy of one list."""

    def __init__(self, file=OGRE):
        self.players = Player(), Player()
        for player in self.players:
            player.upload(file)

    def new_battle(self):
        """Each player's phone."""
        first, second = self.players
        own, enemy = (sources.of_draft(player.draft, own=True) for player in self.players)
        battle = starting.start(first.saved.owner, own, enemy)
        battle.sides.filter(number=2).update(player=second.saved.owner)
        return Phone(first.client, battle), Phone(second.client, battle)
