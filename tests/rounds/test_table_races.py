"""Both players of a table, at two real processes on one database, tapping at the same moment."""

import json

from tests.clubs.test_races import sites, together
from tests.hosting.player import Player

__all__ = ["sites"]


def test_players_who_tap_at_once_make_one_battle_and_one_claim_each(sites):
    made = json.loads(sites[0].python("from tests.browser.table_world import fill; fill()"))
    url = made["people"]["Olga"][1]

    def tapped_twice_each(**form):
        requests = []
        for name, by in (("Ann", "first"), ("Bob", "second")):
            for site in sites:
                player = Player(site)
                player.cookies["sessionid"] = made["people"][name][0]
                requests.append((player, f"{url}?as={by}", {"players": made["line_up"], **form}))
        answers = together(requests)
        assert [answer.status for answer in answers] == [302] * 4
        return {answer.headers["Location"] for answer in answers}

    assert len(tapped_twice_each(do="battle")) == 1
    tapped_twice_each(do="save", first_score="3", second_score="1")
    count = "from armybuilder.clubs.models import Claim; print(Claim.objects.exclude(pairing__battle=None).count())"
    assert sites[0].python(count).strip() == "2"
