"""A club with something on every screen. It is made inside the site's own process: see test_club_screens.py."""

import json
import re
import secrets

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.files.uploadedfile import SimpleUploadedFile
from django.template.loader import render_to_string
from django.test import Client
from django.utils.http import urlsafe_base64_encode

from armybuilder.accounts.forms import AskForReset
from armybuilder.accounts.models import User
from tests.clubs import world
from tests.clubs.world import Player, done, on_board, tanks
from tests.scenarios import writing

#: Pages that need other settings, or a fault, and so are drawn without being asked for.
HARD_TO_REACH = ("accounts/closed.html", "accounts/locked_out.html", "400.html", "403.html", "500.html")


def fill(padding):
    """Prints each role's session key, and the pages that it opens. `padding` is added to every name."""
    settings.ALLOWED_HOSTS = ["testserver"]

    def named(name):
        return f"{name}{padding}"

    olga, pat = (world.member(named(f"{name}{secrets.token_hex(3)}")) for name in ("olga", "pat"))
    club = world.start_club(olga, named(f"Leeds {secrets.token_hex(3)}"))
    home = club.get_absolute_url()
    done(olga.post(f"{home}settings/", {"do": "invite"}))

    sides = [{"name": named(name), "s-armour_units": 6} for name in ("Defence", "Attack")]
    details = {"venue": named("The Royal Oak"), "about": named("Bring dice"), "invitees": named("Flo")}
    event, empty, past = (
        world.announce(olga, club, *sides, name=named(name), **details) for name in ("Spring clash", "June", "Winter")
    )
    ann, bob, cy, di, ed = (
        Player(event, named(name), event.sides.first()) for name in ("Ann", "Bob", "Cy", "Di", "Ed")
    )
    ann.submit(tanks(6, named("Iron fist")))
    builder = done(ann.do("build"))
    bob.submit(tanks(5, ""))
    cy.submit(tanks(2, ""))
    di.submit(tanks(4, ""))
    done(cy.ruled(olga, "return", comment=named("You have points to spare")))
    done(di.ruled(olga, "approve"))
    ed.sending(tanks(7))

    stays, leaves = (Player(past, named(name), past.sides.first()) for name in ("Gus", "Hal"))
    revealed, gone = (player.submit(tanks(3, named("Old guard"))) for player in (stays, leaves))
    done(on_board(olga, past, "reveal"))
    done(leaves.do("withdraw"))

    catalogue = world.start_catalogue(olga, club)
    done(olga.post(catalogue.draft_url, {"do": "save", "name": named("League"), "house_rules": named("No ramming")}))
    world.publish_revision(olga, catalogue)
    done(olga.post(catalogue.draft_url, {"do": "ban:heavy-tank"}))
    vehicles = world.start_catalogue(olga, club, "wwii")
    sheet = SimpleUploadedFile(f"{named('tanks')}.csv", f"Name,Gun,Armour,Speed\n{named('Tank')},75,50,25".encode())

    saved, other = (world.save_list(olga, tanks(3, named(name))) for name in ("River crossing", "Mistake"))
    force, withdrawn = (world.publish(olga, club, each, player=named("Olga")) for each in (saved, other))
    done(olga.post(f"{withdrawn.get_absolute_url()}manage/", {"do": "withdraw", "because": named("Wrong list")}))

    guards = {"name": named("Guards"), "s-armour_units": 6, "fixed": saved.key, "complete": "on"}
    words = {"name": named("The bridge"), "briefing": named("Hold it"), "credit": named("By Olga")}
    scenario = writing.published(olga, club, guards, **words)
    correction = done(writing.manage(olga, scenario, "correct"))
    scenario_night = writing.event_from(olga, club, scenario.key)

    forgetful = User.objects.create_user(f"forgetful{secrets.token_hex(3)}")
    reset = f"{urlsafe_base64_encode(str(forgetful.pk).encode())}/{default_token_generator.make_token(forgetful)}"
    board = f"{event.get_absolute_url()}board/"
    pages = {
        "organiser": {
            "clubs": "/clubs/",
            "new club": "/clubs/new/",
            "club": home,
            "settings": f"{home}settings/",
            "events": f"{home}events/",
            "choose game": f"{home}events/new/",
            "new event": f"{home}events/new/?game=gev",
            "edit event": f"{event.get_absolute_url()}edit/",
            "board": board,
            **{name: f"{board}?open={name}" for name in ("walk-in", "reveal", "blind")},
            "delete event": f"{empty.get_absolute_url()}board/?open=delete",
            "rulings": f"{ann.url}rulings/",
            **{name: f"{ed.url}rulings/?open={name}" for name in ("submit", "waive", "extend", "amend", "reissue")},
            "pack": f"{event.get_absolute_url()}pack/",
            "new catalogue": f"{home}catalogues/new/",
            "catalogue": catalogue.get_absolute_url(),
            "draft": catalogue.draft_url,
            "item": f"{catalogue.draft_url}item/?item=heavy-tank",
            "review": f"{catalogue.draft_url}review/",
            "import": f"{vehicles.draft_url}import/",
            "import preview": done(olga.post(f"{vehicles.draft_url}import/", {"file": sheet})),
            "choose list": f"{home}publish/",
            "publish": f"{home}publish/?list={saved.key}",
            "manage force": f"{force.get_absolute_url()}manage/",
            "withdrawn forces": f"{home}withdrawn/",
            "choose scenario": f"{home}scenarios/new/",
            "edit scenario": f"{correction}?sides",
            "draft scenario": writing.row_at(correction).get_absolute_url(),
            "manage scenario": f"{scenario.get_absolute_url()}manage/",
            "account": "/account/",
            "password": "/account/password/",
            "e-mail": "/account/e-mail/",
            "delete account": "/account/delete/",
        },
        "member": {
            "invitation": club.invitations.get().get_absolute_url(),
            "choose club": f"{world.save_list(pat, tanks(1, named('Mine'))).get_absolute_url()}publish/",
        },
        "player": {
            "entry": ann.url,
            "builder": builder,
            "receipt": ann.entrant.receipt.get_absolute_url(),
            "private link": "/me/",
            "guest account": "/account/",
        },
        "stranger": {
            "event": event.get_absolute_url(),
            "revealed event": past.get_absolute_url(),
            "revealed receipt": revealed.get_absolute_url(),
            "receipt gone": gone.get_absolute_url(),
            "entry link": bob.entrant.private_url,
            "follow link": re.search(r"/me/[\w-]+/", bob.client.get("/me/").text)[0],
            "force": force.get_absolute_url(),
            "copy force": f"{force.get_absolute_url()}take/",
            "withdrawn force": withdrawn.get_absolute_url(),
            "scenario": scenario.get_absolute_url(),
            "event with a scenario": scenario_night.get_absolute_url(),
            "event's scenario": f"{scenario_night.get_absolute_url()}scenario/",
            "sign in": "/account/sign-in/",
            "sign up": "/account/sign-up/",
            "reset": "/account/reset/",
            "new password": f"/account/reset/{reset}/",
            "not found": "/no-such-page/",
        },
    }
    drawn = {name: render_to_string(name, {"message": named("No"), "minutes": 15}) for name in HARD_TO_REACH}
    drawn["accounts/reset.html"] = render_to_string("accounts/reset.html", {"form": AskForReset()})
    clients = {"organiser": olga, "member": pat, "player": ann.client, "stranger": Client()}
    sessions = {role: client.session.session_key for role, client in clients.items()}
    print(json.dumps({"sessions": sessions, "pages": pages, "drawn": drawn}))
