"""An event in its third round. It is made inside the site's own process: see test_standings.py."""

import json
import random
import secrets

from django.conf import settings

from armybuilder.clubs.models import Entrant, Pairing
from tests.clubs import world
from tests.clubs.world import Player, done, tanks
from tests.rounds.league import claimed, paired, seat

NAMES = ("Christopher Wainwright", "Bob", "Siobhán", "Priya Natarajan", "=1+1", "Di", "Tomasz", "Flo", "Gus", "Hal")


def fill(padding):
    """Prints the event's address and a player's session key. `padding` is added to every name."""
    settings.ALLOWED_HOSTS = ["testserver"]
    olga = world.member(f"olga{secrets.token_hex(3)}")
    club = world.start_club(olga, f"Leeds {secrets.token_hex(3)}")
    sides = [{"name": f"{name}{padding}", "s-armour_units": 6} for name in ("Defence", "Attack")]
    event = world.announce(olga, club, *sides, name=f"Winter league{padding}")
    defence, attack = event.sides.all()
    ann = Player(event, f"Ann{padding}", defence)
    ann.submit(tanks(6, f"Iron fist{padding}"))
    done(world.on_board(olga, event, "reveal"))
    names = [f"{name}{padding}" for name in (*NAMES, "Ivy", "Jo")]
    defenders = [ann.entrant, *seat(event, *names[:5], side=defence).values()]
    attackers = list(seat(event, *names[5:], side=attack).values())

    dice = random.Random(1)
    for number in (1, 2, 3):
        attackers.append(attackers.pop(0))
        *games, _ = paired(event, *zip(defenders, attackers, strict=False), bye=attackers[-1])
        for game in games if number < 3 else games[2:]:
            first, second = dice.randrange(120), dice.randrange(120)
            claimed(game, "first" if first > second else "second", f"{first * 3 + 1}/3", second)
    claimed(games[1], "disputed", by="first")
    event.rounds.update(note=f"Dice down at nine{padding}")
    Entrant.objects.filter(pk=defenders[2].pk).update(left=Entrant.Left.WITHDRAWN)
    made = {"event": event.get_absolute_url(), "session": ann.client.session.session_key, "ann's game": games[0].key}
    print(json.dumps(made))


def win_by_a_thousand(pairing_key):
    claimed(Pairing.objects.get(key=pairing_key), "first", 1000, 0)
