"""Every route of the site, asked for by every role. A new route fails here until `RULES` says who may use it."""

import copy
import io
import zipfile
from types import SimpleNamespace

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.http import urlsafe_base64_encode

from armybuilder.accounts.models import User
from armybuilder.lists import store
from tests.battles import table
from tests.clubs import world
from tests.clubs.world import Player, done, member, save_list, tanks
from tests.promises.interface import routes
from tests.rounds import league
from tests.scenarios import writing
from units import catalogues
from units.models import Design
from units.rules import registry

ROLES = {
    "stranger": "has no cookie",
    "guest": "has a list and no account",
    "player": "is a guest who has entered the event, and owns the private things",
    "rival": "is a guest who has entered the same event",
    "member": "has an account and no club",
    "organiser": "runs the club",
    "blind": "runs the club too, and sees only verdicts",
    "outsider": "runs another club",
    "staff": "runs the server",
}
ANYONE, NOBODY = set(ROLES), set()
USERS = ANYONE - {"stranger"}
ACCOUNTS = USERS - {"guest", "player", "rival"}
PLAYER, SIGHTED, ORGANISERS = {"player"}, {"organiser"}, {"organiser", "blind"}

# For each route, who may use it with each thing that its address can name. A bare set is for one that names nothing.
# A name that ends in a colon covers all that is mounted there: every reader of a list, or the admin.
OWN = {"list": PLAYER, "deleted list": NOBODY}
SHARED = {"share link": ANYONE, "revoked link": NOBODY, "list": NOBODY}
FORCES = {"force": ANYONE, "withdrawn force": NOBODY}
RECEIPTS = {"sealed receipt": PLAYER | SIGHTED, "revealed receipt": ANYONE, "replaced receipt": PLAYER | ORGANISERS}
# The rival is the player's opponent. The organiser has a battle with the sealed receipt in it, and so has the player.
BATTLES = {
    "battle": {"player", "rival"},
    "player's sealed battle": PLAYER,
    "organiser's sealed battle": SIGHTED,
    "battle of one who went blind": NOBODY,
    "spectators' link": NOBODY,
    "battle's invitation": NOBODY,
}
WATCHED = {"spectators' link": ANYONE, "sealed spectators' link": PLAYER | SIGHTED, "battle": NOBODY}
RULES = {
    "admin:": {"staff"},
    "own:": OWN,
    "shared:": SHARED,
    "clubs:published:": FORCES,
    "clubs:submitted:": RECEIPTS,
    "server:healthz": ANYONE,
    "server:robots": ANYONE,
    "server:offline": ANYONE,
    "server:offline-worker": ANYONE,
    "api:rulesets": ANYONE,
    "api:check": ANYONE,
    "api:read": ANYONE,
    "api:price": ANYONE,
    "lists:home": ANYONE,
    "lists:mine": ANYONE,
    "lists:new": ANYONE,
    "lists:upload": ANYONE,
    "lists:paste": ANYONE,
    "lists:paste-into": OWN,
    "lists:builder": OWN,
    "lists:rename": OWN,
    "lists:offer": OWN,
    "lists:search": OWN,
    "lists:rename-folder": ANYONE,
    "lists:delete": {"list": PLAYER},
    "lists:bring-back": {"deleted list": PLAYER},
    "lists:share": OWN,
    "lists:update": OWN,
    "lists:shared": SHARED,
    "games:catalogue": ANYONE,
    "games:rules": ANYONE,
    "games:workshop": ANYONE,
    "scenarios:game": ANYONE,
    "scenarios:scenario": ANYONE,
    "games:unit-workshop": ANYONE,
    "games:my-units": ANYONE,
    "games:design": {"design": PLAYER},
    "accounts:private-link": ANYONE,
    "accounts:follow-link": {"guest's link": ANYONE, "list": NOBODY},
    "accounts:account": USERS,
    "accounts:sign-in": ANYONE,
    "accounts:admin-sign-in": ANYONE,
    "accounts:sign-up": ANYONE,
    "accounts:sign-out": ANYONE,
    "accounts:password": ACCOUNTS,
    "accounts:email": ACCOUNTS,
    "accounts:data": USERS,
    "accounts:delete": USERS,
    "accounts:reset": ANYONE,
    "accounts:reset-choose": ANYONE,
    "vehicles:vehicles": ANYONE,
    "vehicles:compare": ANYONE,
    "vehicles:calculator": ANYONE,
    "vehicles:mine": ANYONE,
    "vehicles:spreadsheet": ANYONE,
    "vehicles:workbook": ANYONE,
    "vehicles:csv": ANYONE,
    "vehicles:template": ANYONE,
    "vehicles:preview": {"player's sheet": PLAYER},
    "owned:games": ANYONE,
    "owned:counts": ANYONE,
    "owned:undo": ANYONE,
    "owned:paste": ANYONE,
    "owned:choose-list": ANYONE,
    "owned:from-list": OWN,
    "owned:shopping": OWN,
    "odds:api": ANYONE,
    "battles:api": ANYONE,
    "odds:game": ANYONE,
    "table:reference": ANYONE,
    "solver:finish": OWN,
    "solver:search": OWN,
    "solver:apply": OWN,
    "solver:budget": OWN,
    "solver:surprise": ANYONE,
    "solver:find": ANYONE,
    "solver:complete": ANYONE,
    "solver:helicopters": ANYONE,
    "battles:battle": BATTLES,
    "battles:marks": BATTLES,
    "battles:news": BATTLES,
    "battles:odds": BATTLES,
    "battles:add-list": BATTLES,
    "battles:invite": BATTLES,
    "battles:spectators": BATTLES,
    "battles:names": BATTLES,
    "battles:result": BATTLES,
    "battles:end": BATTLES,
    "battles:reopen": BATTLES,
    "battles:watch": WATCHED,
    "battles:watch-news": WATCHED,
    "battles:watch-odds": WATCHED,
    "battles:watch-result": WATCHED,
    "battles:mine": ANYONE,
    "battles:delete": BATTLES | {"battle of one who went blind": {"blind"}},
    "battles:join": {
        "battle's invitation": ANYONE,
        "used invitation": {"player", "rival"},
        "sealed invitation": PLAYER | SIGHTED,
        "spectators' link": NOBODY,
        "battle": NOBODY,
    },
    "clubs:index": ANYONE,
    "clubs:new": ACCOUNTS,
    "clubs:club": {"club": ANYONE},
    "clubs:feed": {"club": ANYONE},
    "clubs:events": {"club": ANYONE},
    "clubs:settings": {"club": ORGANISERS},
    "clubs:new-event": {"club": ORGANISERS},
    "clubs:new-catalogue": {"club": ORGANISERS},
    "clubs:publish": {"club": ORGANISERS},
    "clubs:withdrawn": {"club": ORGANISERS},
    "clubs:invitation": {"invitation": ACCOUNTS, "club": NOBODY},
    "clubs:catalogue": {"catalogue": ANYONE, "draft": NOBODY},
    "clubs:draft": {"draft": ORGANISERS},
    "clubs:item": {"draft": ORGANISERS},
    "clubs:home-made": {"catalogue": ORGANISERS},
    "clubs:review": {"catalogue": ORGANISERS},
    "clubs:draft-workbook": {"draft": ORGANISERS},
    "clubs:import": {"draft": ORGANISERS},
    "clubs:import-preview": {"draft": SIGHTED},
    "clubs:publish-list": {"organiser's list": SIGHTED, "list": NOBODY},
    "clubs:event": {"event": ANYONE, "revealed event": ANYONE},
    "clubs:calendar": {"event": ANYONE},
    "clubs:standings": {"event": ANYONE, "revealed event": ANYONE},
    "clubs:standings-workbook": {"event": ANYONE, "revealed event": ANYONE},
    "clubs:round": {"event": ANYONE},
    "clubs:edit-event": {"event": ORGANISERS},
    "clubs:new-deadline": {"event": ORGANISERS},
    "clubs:board": {"event": ORGANISERS},
    "clubs:rounds": {"event": ORGANISERS},
    "clubs:pair": {"event": ORGANISERS},
    "clubs:pairing": {"pairing": ANYONE, "entry": NOBODY},
    "clubs:pairings-print": {"event": ANYONE},
    "clubs:workbook": {"event": SIGHTED, "revealed event": ORGANISERS},
    "clubs:archive": {"event": SIGHTED, "revealed event": ORGANISERS},
    "clubs:pack": {"event": ORGANISERS},
    "clubs:entry": {"entry": PLAYER},
    "clubs:rulings": {"entry": ORGANISERS},
    "clubs:entry-link": {"entry's link": ANYONE - {"blind"}, "entry": NOBODY},
    "clubs:new-scenario": {"club": ORGANISERS},
    "clubs:scenario": {"club's scenario": ANYONE, "draft scenario": ORGANISERS, "withdrawn scenario": NOBODY},
    "clubs:scenario-qr": {"club's scenario": ANYONE, "draft scenario": NOBODY, "withdrawn scenario": NOBODY},
    "clubs:edit-scenario": {"draft scenario": ORGANISERS},
    "clubs:manage-scenario": dict.fromkeys(("club's scenario", "draft scenario", "withdrawn scenario"), ORGANISERS),
    "clubs:event-scenario": {"event with a scenario": ANYONE, "event": NOBODY},
    "clubs:force": FORCES,
    "clubs:force-qr": FORCES,
    "clubs:take-force": FORCES,
    "clubs:force-file": FORCES,
    "clubs:force-report": FORCES,
    "clubs:manage-force": {"force": ORGANISERS, "withdrawn force": ORGANISERS},
    "clubs:receipt": RECEIPTS,
    "clubs:receipt-file": RECEIPTS,
    "clubs:receipt-report": RECEIPTS,
}
# Words that no answer of any route may hold, but for these roles.
SECRETS = {
    "Privatelist": PLAYER,
    "Deletedlist": PLAYER,
    "Revokedlist": PLAYER,
    "Privatedesign": PLAYER | {"staff"},
    "Sealedlist": PLAYER | SIGHTED,
    "Sealedunit": PLAYER | SIGHTED,
    "Replacedlist": PLAYER | ORGANISERS,
    "Withdrawnforce": ORGANISERS,
    "Draftrule": ORGANISERS,
    "Draftscenario": ORGANISERS,
    "Withdrawnscenario": ORGANISERS,
    "Invitedname": ORGANISERS,
    "Tablecomment": {"player", "rival"} | ORGANISERS,
}


def rule_name(route):
    return route if route in RULES else route.rpartition(":")[0] + ":"


def test_every_route_has_a_rule_and_every_rule_a_route():
    assert [name for name, _ in routes() if rule_name(name) not in RULES] == []
    assert set(RULES) == {rule_name(name) for name, _ in routes()}


@pytest.fixture
def site(db):
    clients = {role: member(role) if role in ACCOUNTS else Client() for role in ROLES}
    User.objects.filter(username="staff").update(is_staff=True, is_superuser=True)
    organiser, player = clients["organiser"], clients["player"]
    club = world.start_club(organiser)
    club.organisers.create(user=clients["blind"].user)
    world.start_club(clients["outsider"], "York")

    names = ("Privatelist", "Deletedlist", "Revokedlist", "Sharedlist")
    private, deleted, revoked, shared = (save_list(player, tanks(1, name)) for name in names)
    owner = private.owner
    for saved in (revoked, shared):
        store.set_shared(owner, saved.key, True)
        saved.refresh_from_db()
    store.set_shared(owner, revoked.key, False)
    store.set_deleted(owner, deleted.key, True)
    design = Design.objects.create(key="mine", owner=owner, ruleset="gev", unit="helicopter", name="Privatedesign")

    catalogue, draft = world.start_catalogue(organiser, club), world.start_catalogue(organiser, club, "wwii")
    world.publish_revision(organiser, catalogue)
    done(organiser.post(catalogue.draft_url, {"do": "ban:heavy-tank"}))
    for row in (catalogue, draft):
        done(organiser.post(row.draft_url, {"do": "save", "name": "League", "house_rules": "Draftrule"}))
    sheet = {"text": "Name,Gun,Armour,Speed\nToldi,20,13,30"}

    own = save_list(organiser, tanks(1, "Publishedforce"))
    withdrawn = world.publish(organiser, club, save_list(organiser, tanks(2, "Withdrawnforce")))
    done(organiser.post(f"{withdrawn.get_absolute_url()}manage/", {"do": "withdraw"}))

    scenario = writing.published(organiser, club)
    withdrawn_scenario = writing.published(organiser, club, name="Withdrawnscenario")
    done(writing.manage(organiser, withdrawn_scenario, "withdraw"))

    event, revealed = (world.announce(organiser, club, invitees="Invitedname") for _ in range(2))
    entry, earlier = Player(event, "Ann", client=player), Player(revealed, "Ann", client=player)
    [pairing] = league.paired(event, (entry.entrant, Player(event, "Bob", client=clients["rival"]).entrant))
    pairing.claims.create(by="first", outcome="first", comment="Tablecomment")
    sealed = entry.submit({**tanks(1, "Sealedlist"), "units": [{"unit": "heavy-tank", "name": "Sealedunit"}]})
    replaced, stands = earlier.submit(tanks(1, "Replacedlist")), earlier.submit(tanks(2, "Revealedlist"))
    done(world.on_board(organiser, revealed, "reveal"))
    players_sealed, organisers_sealed, gone_blind = (
        table.play(client, sealed.get_absolute_url()) for client in (player, organiser, clients["blind"])
    )
    done(world.on_board(clients["blind"], event, "blind"))
    battle, open_battle = (table.play(player, shared.get_absolute_url()) for _ in range(2))
    table.joined(battle, client=clients["rival"])

    keys = {
        "list": private.key,
        "deleted list": deleted.key,
        "share link": shared.share_key,
        "revoked link": revoked.share_key,
        "design": design.key,
        "guest's link": save_list(clients["guest"], tanks(1)).owner.private_links.get().key,
        "player's sheet": done(player.post("/games/wwii/spreadsheet/", sheet)).split("/")[-2],
        "club": club.slug,
        "invitation": club.invitations.create().key,
        "catalogue": catalogue.catalogue.key,
        "draft": draft.catalogue.key,
        "organiser's list": own.key,
        "force": world.publish(organiser, club, own).key,
        "withdrawn force": withdrawn.key,
        "club's scenario": scenario.key,
        "draft scenario": writing.draft(organiser, club, name="Draftscenario").key,
        "withdrawn scenario": withdrawn_scenario.key,
        "event with a scenario": writing.event_from(organiser, club, scenario.key).key,
        "event": event.key,
        "revealed event": revealed.key,
        "entry": entry.entrant.key,
        "pairing": pairing.key,
        "entry's link": entry.entrant.secret,
        "sealed receipt": sealed.key,
        "replaced receipt": replaced.key,
        "revealed receipt": stands.key,
        "battle": battle.key,
        "player's sealed battle": players_sealed.key,
        "organiser's sealed battle": organisers_sealed.key,
        "battle of one who went blind": gone_blind.key,
        "spectators' link": battle.watch_key,
        "sealed spectators' link": organisers_sealed.watch_key,
        "battle's invitation": open_battle.join_key,
        "used invitation": battle.join_key,
        "sealed invitation": organisers_sealed.join_key,
    }
    forgetful = User.objects.create_user("forgetful")
    parts = {
        "ruleset": "gev",
        "unit": "helicopter",
        "scenario": "mark-iii-attack",
        "number": 1,
        "sheet": done(organiser.post(f"{draft.draft_url}import/", sheet)).split("/")[-2],
        "uidb64": urlsafe_base64_encode(str(forgetful.pk).encode()),
        "token": default_token_generator.make_token(forgetful),
        **dict.fromkeys(("id", "object_id", "content_type_id", "url"), 1),
        "app_label": "units",
    }
    for game in registry.games():
        catalogues.built_in(game)
    for client in clients.values():
        # Takes the messages that are waiting, and the day's one renewal of the cookie.
        client.get("/lists/")
    secrets = SECRETS | {keys["entry's link"]: PLAYER, keys["invitation"]: ORGANISERS, keys["list"]: PLAYER}
    secrets[battle.key] = {"player", "rival"}
    return SimpleNamespace(clients=clients, keys=keys, parts=parts, secrets=secrets)


def ask(cookies, method, address):
    """The answer, and whether anything was written. Nothing that it did is kept."""
    client = Client()
    client.cookies = copy.deepcopy(cookies)
    with transaction.atomic():
        with CaptureQueriesContext(connection) as queries:
            response = getattr(client, method)(address, query_params={"item": "panzer-i-b"})
        wrote = any(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries)
        transaction.set_rollback(True)
    return response, wrote


def turned_away(response):
    to_sign_in = "next=" in (location := response.get("Location", "")) and (
        "sign-in" in location or "login" in location
    )
    return to_sign_in or response.status_code in (403, 404, 405, 410)


def all_of(response):
    """Its headers and body, with any zip or workbook opened."""
    body = response.content
    if body.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(body)) as files:
            body = b" ".join(name.encode() + files.read(name) for name in files.namelist())
    return f"{dict(response.headers)} {body.decode(errors='replace')}".lower()


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_each_role_gets_what_it_may_and_learns_no_secret(site, role):
    faults, learnt = [], set()
    for name, template in routes():
        rule = RULES.get(rule_name(name), {})
        if name == "admin:login" or (name.startswith("admin:") and role == "staff" and name != "admin:index"):
            # The site's own sign-in is in front of the admin's. What staff may do inside is Django's to test.
            continue
        for thing, allowed in rule.items() if isinstance(rule, dict) else [(None, rule)]:
            address = template % (site.parts | ({"key": site.keys[thing]} if thing else {}))
            (got, get_wrote), (posted, post_wrote) = (
                ask(site.clients[role].cookies, m, address) for m in ("get", "post")
            )
            place = f"{name} with {thing or 'nothing'} (GET {got.status_code}, POST {posted.status_code})"
            let_in = not (turned_away(got) and turned_away(posted))
            if name != "admin:logout" and let_in != (role in allowed):
                faults.append(f"{place}: {'let in' if let_in else 'turned away'}")
            if (get_wrote and name != "accounts:reset-choose") or (post_wrote and role not in allowed):
                faults.append(f"{place}: wrote")
            said = all_of(got) + all_of(posted)
            found = {secret for secret in site.secrets if secret.lower() in said and secret not in address}
            faults += [f"{place}: gave away {secret}" for secret in found if role not in site.secrets[secret]]
            learnt |= found
    assert faults == []
    if role in ("player", "organiser"):
        # The search finds each secret where it is meant to be, so it would find a leak.
        assert learnt == {secret for secret, who in site.secrets.items() if role in who}
