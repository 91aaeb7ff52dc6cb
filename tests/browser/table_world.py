"""Two tables of a second round. They are made inside the site's own process: see test_results.py."""

import json
import secrets

from django.conf import settings

from armybuilder.clubs.rounds.locking import line_up
from tests.clubs import world
from tests.clubs.world import Player, done, on_board, tanks
from tests.rounds.league import claimed, paired


def fill(padding=""):
    """Prints each person's session key and page. `padding` is added to every name."""
    settings.ALLOWED_HOSTS = ["testserver"]
    olga = world.member(f"olga{secrets.token_hex(3)}")
    club = world.start_club(olga, f"Leeds {secrets.token_hex(3)}")
    event = world.announce(olga, club, name=f"Spring clash{padding}")
    players = {name: Player(event, f"{name}{padding}") for name in ("Ann", "Bob", "Cy", "Di")}
    for count, player in enumerate(players.values(), 2):
        player.submit(tanks(count, f"Iron fist{padding}"))
    done(on_board(olga, event, "reveal"))
    ann, bob, cy, di = (player.entrant for player in players.values())
    earlier, _ = paired(event, (ann, cy), (bob, di))
    claimed(earlier, "second", 6, 18, by="second")
    tables = paired(event, (ann, bob), (cy, di))
    event.rounds.update(note=f"Friday at seven{padding}")
    people = {name: [player.client.session.session_key, player.url] for name, player in players.items()}
    people["Olga"] = [olga.session.session_key, f"/pairings/{tables[0].key}/"]
    print(json.dumps({"people": people, "line_up": line_up(tables[0])}))
