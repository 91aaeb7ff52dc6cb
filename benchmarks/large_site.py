"""Sets up the largest things that a site may hold, through its own pages."""

import random
import re
from dataclasses import dataclass

from .harness import Player, Server
from .lists import mixed

VEHICLES = 20_000
_NATIONS = ("Germany", "USSR", "USA", "Britain", "Italy", "Japan", "France", "Hungary")
_PLAYERS = 84


def sheet() -> str:
    dice = random.Random(1)
    rows = ["Name,Nation,Year,Gun,Armour,Speed"]
    for number in range(VEHICLES):
        facts = (dice.randint(1936, 1945), dice.randint(20, 128), dice.randint(5, 180), dice.randint(5, 55))
        rows.append(",".join([f"Prototype {number} Ausf. B", dice.choice(_NATIONS), *map(str, facts)]))
    return "\n".join(rows)


def field(player: Player, path: str, name: str) -> str:
    """The value that a page gives one of its form's fields."""
    found = re.search(rf'name="{name}"[^>]* value="([^"]*)"', player.text(path))
    if found is None:
        raise RuntimeError(f"{path} has no field {name}.")
    return found[1]


def import_sheet(player: Player, path: str) -> None:
    preview = player.post(path, {"text": sheet()})
    player.post(preview, {"do": "apply", "seen": field(player, preview, "seen")})


def wwii_list(player: Player) -> str:
    return player.post("/lists/new/", {"ruleset": "wwii", "starter": ""})


def organiser(site: Server) -> Player:
    player = Player(site)
    player.post("/account/sign-up/", {"username": "olga", "password": "a long way to Tipperary"})
    return player


@dataclass(frozen=True)
class Club:
    catalogue: str
    draft: str


def club_with_large_catalogue(player: Player) -> Club:
    club = _new_club(player, "Collectors")
    draft = player.post(f"{club}catalogues/new/", {"game": "wwii"})
    import_sheet(player, f"{draft}import/")
    review = f"{draft}review/"
    player.post(review, {"seen": field(player, review, "seen")})
    return Club(draft.removesuffix("draft/"), draft)


def full_event(player: Player) -> str:
    """Each of its players has handed in a list of 40 entries."""
    form = f"{_new_club(player, 'Tournaments')}events/new/?game=gev"
    (revision,) = re.findall(r'name="revision".*?value="(\d+)"', player.text(form), re.DOTALL)
    dates = {"starts_at": "2090-01-02T10:00", "deadline": "2090-01-01T10:00", "time_zone": "UTC"}
    side = {"side0-name": "Players", "side0-s-armour_units": "200", "side0-s-heavy_weapon_points": "8"}
    board = player.post(form, {"name": "Open", "revision": revision, **dates, **side})
    list_key = player.upload(mixed(40)).split("/")[2]
    for number in range(_PLAYERS):
        rulings = player.post(board, {"do": "walk-in", "name": f"Player {number}"})
        player.post(rulings, {"do": "submit", "list": list_key})
    return board.removesuffix("board/")


def _new_club(player: Player, name: str) -> str:
    return player.post("/clubs/new/", {"name": name, "time_zone": "UTC"})
