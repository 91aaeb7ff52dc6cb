"""One of everything that people store, made through the site's own pages.

`stored.json` says where each thing is. Its lists and their answers are the worked cases, and not the site's output.
"""

import json
from datetime import timedelta

from django.test import Client

from armybuilder.accounts.models import User
from armybuilder.battles.models import Battle
from tests.battles.table import mark, play
from tests.clubs import world
from tests.clubs.world import done, tanks
from tests.player import Player
from tests.rounds.league import paired
from tests.rounds.tables import destroyed, press, says
from tests.scenarios import sides, writing
from tests.support import cases
from units.models.keys import new_key

NOTES = "Tient le gué — 渡河\n=not a formula"
PASSWORD = "tread lightly 77"
SHEET = "Name,Gun mm,Armour mm,Speed mph,Points\nTurán,40,50,29,\nZrínyi,105,75,27,99\nM4 Sherman,75,76,24,"
WASP = {"name": "Wasp", "speed": "4/3", "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}
#: The missile GEV of the price cases.
HORNET = {"name": "Hornet", "attack": 3, "range": 4, "defence": 2, "move": 3, "second_move": 2, "mode": "gev"}


def fill(folder):
    guest = Player()
    stored = {"notes": NOTES, "lists": _worked_lists(guest, folder), **_history(guest), **_own_things(guest, folder)}
    stored["private_link"] = f"/me/{guest.saved.owner.private_links.get().key}/"
    olga = Client()
    olga.force_login(User.objects.create_user("Olga", password=PASSWORD), "django.contrib.auth.backends.ModelBackend")
    club = world.start_club(olga)
    stored |= _club(guest, olga, club)
    stored["home_made"] = _home_made(guest, folder)
    stored["scenario"] = _scenario(guest, olga, club)
    stored["league"] = _league(guest, olga, club)
    (folder / "stored.json").write_text(json.dumps(stored, ensure_ascii=False) + "\n", encoding="utf-8")


def _worked_lists(guest, folder):
    lists, longest = [], {}
    for case in cases("lists.jsonl"):
        raw = case["list"] | {"name": case["title"], "notes": NOTES}
        done(guest.upload(raw))
        lists.append({"url": guest.url, "list": raw, "expect": case["expect"]})
    for each in sorted(lists, key=lambda each: len(json.dumps(each["list"]))):
        longest[each["list"]["ruleset"]] = each
    for game, each in longest.items():
        each["file"] = f"{game}.json"
        (folder / each["file"]).write_bytes(guest.client.get(f"{each['url']}list.json").content)
    return lists


def _history(guest):
    guest.start().tap("add::gev", "add::howitzer", "add::light-tank", "undo")
    done(guest.client.post(f"{guest.url}share/"))
    stored = {"edited": guest.url, "shared": f"/s/{guest.saved.share_key}/"}
    done(guest.upload(tanks(2, "Thrown away")))
    done(guest.client.post(f"{guest.url}delete/"))
    return stored | {"deleted": guest.url}


def _own_things(guest, folder):
    done(guest.client.post("/games/gev/workshop/helicopter/", WASP | {"do": "save", "token": new_key()}))
    preview = done(guest.client.post("/games/wwii/spreadsheet/", {"text": SHEET}))
    done(guest.client.post(preview, {"do": "apply", "seen": guest.client.get(preview).context["review"].seen}))
    for name in ("vehicles.xlsx", "vehicles.csv"):
        (folder / name).write_bytes(guest.client.get(f"/games/wwii/spreadsheet/{name}").getvalue())
    guest.start("wwii").tap("add::turan", "add::zrinyi", "add::m4-sherman")
    (folder / "own-vehicles.json").write_bytes(guest.client.get(f"{guest.url}list.json").content)
    return {"own_vehicles": guest.url}


def _club(guest, olga, club):
    league = world.start_catalogue(olga, club)
    world.change_item(olga, league, "heavy-tank", s_armour_units="3/2", cap="4")
    done(olga.post(league.draft_url, {"do": "save", "name": "League", "house_rules": "No ramming."}))
    revision = world.publish_revision(olga, league)
    force = world.publish(olga, club, world.save_list(olga, tanks(13, "Too many")), waiver="A demonstration game")

    event = world.announce(olga, club, revision=revision.pk, invitees="Bob")
    ann = world.Player(event, "Ann", client=guest.client)
    receipt = ann.submit(tanks(3, "Iron fist"))
    done(ann.ruled(olga, "approve"))
    return {
        "organiser": {"username": "Olga", "password": PASSWORD},
        "club": club.get_absolute_url(),
        "catalogue": league.get_absolute_url(),
        "force": force.get_absolute_url(),
        "frozen": {name: olga.get(force.get_absolute_url() + name).text for name in ("list.json", "report.json")},
        "event": event.get_absolute_url(),
        "entry": ann.url,
        "receipt": receipt.get_absolute_url(),
    }


def _home_made(guest, folder):
    """A unit from the workshop, counts of models, and a list's exports."""
    guest.start().tap("add::heavy-tank")
    done(guest.client.post("/games/gev/design/", HORNET | {"do": "add", "list": guest.saved.key}))
    (folder / "home-made.json").write_bytes(guest.client.get(f"{guest.url}list.json").content)
    stored = {"list": guest.url, "exports": ["list.csv", "list.xlsx"]}
    guest.client.post("/games/gev/models/", {"count.heavy-tank": 7})
    done(guest.upload(tanks(4, "Exported")))
    for name in stored["exports"]:
        (folder / name).write_bytes(guest.client.get(f"{guest.url}{name}").getvalue())
    return stored


def _scenario(guest, olga, club):
    """A club's scenario, a list under it, and a battle in its third turn with one tank lost."""
    raiders = {"name": "Raiders", "s-armour_units": 6, "fixed": world.save_list(olga, tanks(2)).key}
    scenario = writing.published(olga, club, raiders, {"name": "Guards", "s-armour_units": 4})
    sides.building(scenario.get_absolute_url(), scenario.scenario.sides[0].key, guest)
    battle = play(guest.client, guest.url)
    mark(guest.client, battle, "0::1:turn:3", destroyed(1, 1))
    event = writing.event_from(olga, club, scenario.key)
    return {
        "page": scenario.get_absolute_url(),
        "list": guest.url,
        "battle": battle.get_absolute_url(),
        "event": event.get_absolute_url(),
    }


def _league(guest, olga, club):
    """Ann beats Bob 12 to 6 in a battle, and Cy has a bye. In round 2, on new hidden lists, Ann and Cy disagree."""
    event = world.announce(olga, club, name="Winter league")
    ann = world.Player(event, "Ann", client=guest.client)
    bob, cy = world.Player(event, "Bob"), world.Player(event, "Cy")
    played = ann.submit(tanks(2, "First try"))
    bob.submit(tanks(3, "Steel rain"))
    done(world.on_board(olga, event, "reveal"))
    first_game, _ = paired(event, (ann.entrant, bob.entrant), bye=cy.entrant)
    done(press(ann.client, ann.url, "Start the battle"))
    battle = Battle.objects.get(pairing=first_game)
    mark(ann.client, battle, destroyed(2, 1), destroyed(2, 2), destroyed(1, 1))
    done(ann.client.post(f"{battle.get_absolute_url()}end/"))
    done(press(ann.client, ann.url, "Confirm this result"))
    done(bob.do("withdraw"))

    later = {"round": 2, "deadline": world.clock(world.NEXT_WEEK + timedelta(days=7))}
    done(olga.post(f"{event.get_absolute_url()}next-deadline/", later))
    hidden = ann.submit(tanks(4, "Second try"))
    paired(event, (ann.entrant, cy.entrant))
    done(says(ann, "9", "1/3"))
    done(says(cy, "2", "9", "Save my version", comment=NOTES))
    return {
        "event": event.get_absolute_url(),
        "entry": ann.url,
        "played": played.get_absolute_url(),
        "hidden": hidden.get_absolute_url(),
    }
