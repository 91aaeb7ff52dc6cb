"""One of everything that people store, made through the site's own pages.

`stored.json` says where each thing is. Its lists and their answers are the worked cases, and not the site's output.
"""

import json

from django.test import Client

from armybuilder.accounts.models import User
from tests.clubs import world
from tests.clubs.world import done, tanks
from tests.player import Player
from tests.support import cases
from units.models.keys import new_key

NOTES = "Tient le gué — 渡河\n=not a formula"
PASSWORD = "tread lightly 77"
SHEET = "Name,Gun mm,Armour mm,Speed mph,Points\nTurán,40,50,29,\nZrínyi,105,75,27,99\nM4 Sherman,75,76,24,"
WASP = {"name": "Wasp", "speed": "4/3", "autocannons": 1, "light_missiles": 2, "defence": 1, "fuel": 5}


def fill(folder):
    guest = Player()
    stored = {"notes": NOTES, "lists": _worked_lists(guest, folder), **_history(guest), **_own_things(guest, folder)}
    stored["private_link"] = f"/me/{guest.saved.owner.private_links.get().key}/"
    stored |= _club(guest)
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


def _club(guest):
    olga = Client()
    olga.force_login(User.objects.create_user("Olga", password=PASSWORD), "django.contrib.auth.backends.ModelBackend")
    club = world.start_club(olga)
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
