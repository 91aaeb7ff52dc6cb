"""How each unit is shown."""

from .. import shapes
from ..card import Bar, Card, Counter, InText, Paper, Stat, Table, Track, Trait, summary_of
from ..fields import Values
from ..force import Force, Piece
from ..numbers import counted
from . import prices, traits
from .helicopter import Helicopter
from .kinds import MODES, OGRE_PARTS, OGRE_WEAPONS, is_truck

#: In letters.
_LONGEST_MARK = 14
#: An Ogre that is faster has one row of treads, and not one for each Move.
_MOST_TREAD_ROWS = 20
_TREADS = Trait("Treads", "Tick from the top. The first row with an empty box gives its Move; with none, it is 0.")


def card(piece: Piece, force: Force) -> Card:
    """A card depends on nothing else in the force, so the catalogue remembers each one."""
    by_kind = {"helicopter": _helicopter, "ogre": _ogre, "pack": _pack, "infantry": _squad, "laser": _laser}
    draw = by_kind.get(piece.item.kind, _vehicle)
    key = ("card", piece.item.key, force.settings["packs_pro_rata"], *piece.options.values())
    return force.catalogue.remembered(key, lambda: draw(piece, force))


def _move(stats: Values) -> str:
    return f"{stats['move']}/{stats['second_move']}" if stats["second_move"] else str(stats["move"])


def _key(counter: Counter, left: str = "attack/range", mark: str = "") -> tuple[tuple[str, str], ...]:
    moves = "first and second moves" if "-" in counter.top_right else "move"
    return counter.key(left=left, right="defence", top_right=moves, top_left=mark)


def _is_armed(stats: Values) -> bool:
    return bool(stats["attack"] and stats["guns"])


def _attack_in_words(stats: Values) -> str:
    if not _is_armed(stats):
        return "Unarmed"
    attack = f"{stats['guns']} attacks of" if stats["guns"] > 1 else "Attack"
    return f"{attack} {stats['attack']}, range {stats['range']}"


def _attack_on_counter(stats: Values) -> str:
    if not _is_armed(stats):
        return ""
    guns = f"{stats['guns']}×" if stats["guns"] > 1 else ""
    return f"{guns}{stats['attack']}/{stats['range']}"


def _attack_columns(stats: Values) -> tuple[Stat, Stat]:
    if not _is_armed(stats):
        return Stat("Attack", "–"), Stat("Range", "–")
    guns = f" ×{stats['guns']}" if stats["guns"] > 1 else ""
    return Stat("Attack", f"{stats['attack']}{guns}"), Stat("Range", str(stats["range"]))


def _line(stats: Values, shape: str, mark: str = "") -> tuple[Counter, str, tuple[Stat, ...]]:
    """The counter, summary and stats of a unit with one attack, defence and move."""
    defence, move = f"D{stats['defence']}", f"M{_move(stats).replace('/', '-')}"
    columns = (
        *_attack_columns(stats),
        Stat("Defence", str(stats["defence"])),
        Stat("Move", _move(stats)),
    )
    moves = f"Move {_move(stats)}" if stats["move"] or stats["second_move"] else "Immobile"
    summary = summary_of(_attack_in_words(stats), f"Defence {stats['defence']}", moves)
    return Counter(shape, _attack_on_counter(stats), defence, mark, move), summary, columns


def _shape(piece: Piece) -> str:
    stats = piece.item.stats
    if piece.item.kind != "vehicle":
        return shapes.PAD if piece.item.kind == "base" else shapes.POST
    if is_truck(piece.item):
        return shapes.HOVER_TRUCK if stats["mode"] == "gev" else shapes.TRUCK
    by_role = (
        (stats["mode"] == "none", shapes.GUN),
        (stats["mode"] == "gev", shapes.HOVER_CARRIER if stats["carries"] else shapes.HOVER),
        (stats["range"] > 4, shapes.MOBILE_GUN),
        (stats["range"] == 4 or stats["cruise_missiles"], shapes.MISSILE_TANK),
        (stats["carries"] > 2, shapes.CARRIER),
        (stats["guns"] > 1, shapes.HEAVY_TANK),
        (stats["mode"] == "light", shapes.LIGHT_TANK),
    )
    return next((shape for fits, shape in by_role if fits), shapes.TANK)


def _vehicle(piece: Piece, force: Force) -> Card:
    stats, sam = piece.item.stats, piece.options.get("sam")
    counter, summary, columns = _line(stats, _shape(piece), "SAM" if sam else "")
    columns += (Stat("Moves as", MODES[stats["mode"]]),)
    if "carries" in stats:
        columns += (Stat("Carries", str(stats["carries"] or "–")),)
    tracks = (Track("Cruise missile", stats["cruise_missiles"], "shot"),) if stats.get("cruise_missiles") else ()
    if sam:
        summary = summary_of(summary, "SAM")
    if is_truck(piece.item):
        summary = summary_of(summary, f"Carries {counted(stats['carries'], 'squad')}")
    key = _key(counter, mark="surface-to-air missiles")
    # On paper, "Move 0" says that it is immobile.
    on_paper = tuple(stat for stat in columns if stat.value != MODES["none"])
    rules = tuple(traits.of_vehicle(piece))
    return Card(counter, summary, columns, rules, tracks, counter_key=key, paper=Paper(stats=on_paper))


def _laser(piece: Piece, force: Force) -> Card:
    stats = piece.item.stats
    structure = stats["structure"]
    shape = shapes.LASER_TOWER if stats["tower"] else shapes.LASER
    counter = Counter(shape, _attack_on_counter(stats), top_right=f"SP{structure}")
    return Card(
        counter,
        summary_of(_attack_in_words(stats), counted(structure, "structure point")),
        (*_attack_columns(stats), Stat("Structure", str(structure))),
        tuple(traits.of_laser(piece)),
        (Track("Structure points", structure, "structure"),),
        counter_key=counter.key(left="attack/range", top_right="structure points"),
    )


def _squad(piece: Piece, force: Force) -> Card:
    stats, weapon = piece.item.stats, prices.heavy_weapon_of(piece, force)
    counter, summary, columns = _line(stats, shapes.INFANTRY, weapon.key[:3].upper() if weapon else "")
    overrun = f"Attacks at {2 * stats['attack']}"
    rules = []
    if weapon:
        attack = weapon.stats["attack"]
        fire = f"attack {attack}, range {weapon.stats['range']}"
        summary = summary_of(summary, f"{weapon.name}: {fire}")
        overrun += f", and its {weapon.name} at {2 * attack if weapon.stats['doubles_in_overrun'] else attack}"
        rules.append(Trait(weapon.name, f"Fires as well as the squad, at {fire}, and is lost with it.", "I.02"))
    rules.append(Trait("Overrun", f"{overrun}.", "I.03"))
    tracks = [Track("Squad", 1, "destroyed")]
    if stats["shot_attack"]:
        tracks.append(Track(f"{stats['shot_attack']}/{stats['shot_range']} shot", 1, "shot"))
    key = _key(counter, mark=weapon.name.lower() if weapon else "")
    return Card(counter, summary, columns, tuple(rules), tuple(tracks), counter_key=key)


def _ogre(piece: Piece, force: Force) -> Card:
    stats = piece.item.stats
    tracks = []
    rows = []
    for stat, name, attack, reach, defence in OGRE_WEAPONS:
        if number := stats[stat]:
            fire = f"{attack}/{reach}"
            tracks.append(Track(f"{name} {fire} D{defence}", number, OGRE_PARTS[stat]))
            rows.append((name, str(number), fire, str(defence)))
    tracks.append(Track("Internal missiles", stats["internal_missiles"], "internal_missiles"))
    armament = tuple(track for track in tracks if track.boxes)
    treads = (Track("Treads", stats["treads"], "treads"),) if stats["treads"] else ()
    missiles = stats["missiles"] + stats["internal_missiles"]
    columns = {
        "Main": stats["main_batteries"],
        "Secondary": stats["secondary_batteries"],
        "Antipersonnel": stats["antipersonnel"],
        "Missiles": missiles,
        "Racks": stats["missile_racks"],
        "Treads": stats["treads"],
        "Move": stats["move"],
    }
    counter = Counter(shapes.OGRE, _mark(piece.item.name), top_right=f"M{stats['move']}")
    return Card(
        counter,
        summary_of(
            _ogre_weapons(stats["main_batteries"], stats["secondary_batteries"], missiles), f"Move {stats['move']}"
        ),
        tuple(Stat(label, str(value)) for label, value in columns.items()),
        tracks=armament + treads,
        tables=(Table("Weapons", ("Weapon", "Number", "Attack/range", "Defence"), tuple(rows)),),
        counter_key=counter.key(top_right="move"),
        paper=_record_sheet(armament, treads, stats),
    )


def _mark(name: str) -> str:
    mark = name.removeprefix("Ogre ")
    return mark if len(mark) <= _LONGEST_MARK else f"{mark[: _LONGEST_MARK - 1]}…"


def _record_sheet(armament: tuple[Track, ...], treads: tuple[Track, ...], stats: Values) -> Paper:
    """Its tracks have all of an Ogre's figures."""
    rows = _treads_by_move(stats["treads"], stats["move"])
    return Paper(
        summary_of(counted(stats["treads"], "tread"), "Weapons show attack/range and defence"),
        stats=() if rows else (Stat("Move", str(stats["move"])),),
        traits=(_TREADS,) if rows else (),
        tracks=armament + (rows or treads),
        tables=(),
        record_sheet=True,
    )


def _treads_by_move(treads: int, full_move: int) -> tuple[Track, ...]:
    """A row for each Move, fastest first. Move is the full Move × treads left ÷ treads, rounded up."""
    if full_move > _MOST_TREAD_ROWS:
        return ()
    rows = []
    for move in range(full_move, 0, -1):
        most_left = treads * move // full_move
        left_when_it_slows = treads * (move - 1) // full_move
        rows.append(Track(f"Treads at Move {move}", most_left - left_when_it_slows))
    return tuple(row for row in rows if row.boxes)


def _ogre_weapons(main: int, secondary: int, missiles: int) -> str:
    weapons = []
    if main:
        weapons.append(counted(main, "main battery", "main batteries"))
    if secondary:
        weapons.append(
            f"{secondary} secondary" if main else counted(secondary, "secondary battery", "secondary batteries")
        )
    if missiles:
        weapons.append(counted(missiles, "missile"))
    return ", ".join(weapons)


def _pack(piece: Piece, force: Force) -> Card:
    each = piece.item.stats["per_armour_unit"]
    rate = f"{counted(each, 'pack')} for 1 armour unit"
    pooled = not force.settings["packs_pro_rata"]
    return Card(
        Counter(shapes.MISSILE, "spare"),
        rate,
        (Stat("Packs for 1 AU", str(each)),),
        (Trait("Rearming", "A helicopter that has landed at a base takes one movement phase to rearm.", "H.021"),),
        (Track("Pack", 1, "used"),),
        price="Shared cost" if pooled else "",
        on_table=False,
        paper=Paper(rate, stats=()),
        in_text=InText(price="priced below" if pooled else ""),
    )


def _helicopter(piece: Piece, force: Force) -> Card:
    helicopter = Helicopter(piece.options)
    weapons, squads, air_time = helicopter.weapons, piece.options["squad_spaces"], helicopter.air_time
    best = f"{weapons[-1][0].attack}/{weapons[-1][0].range}" if weapons else ""
    defence, move = f"D{helicopter.defence}", "M{}-{}".format(*helicopter.moves)
    rows = tuple((weapon.name, str(number), f"{weapon.attack}/{weapon.range}") for weapon, number in weapons)
    armament = (Table("Weapons", ("Weapon", "Number", "Attack/range"), rows),) if weapons else ()
    damage = (_damage_table(helicopter),) if helicopter.defence else ()
    fuel = (Track("Fuel (phases)", air_time, "fuel"),) if air_time else ()
    packs = tuple(Track(f"{weapon.name}s", number, weapon.option) for weapon, number in weapons if weapon.one_shot)
    counter = Counter(shapes.HELICOPTER, best, defence, top_right=move)
    carries = f"Carries {counted(squads, 'squad')}" if squads else ""
    # Any other defence is among its options.
    no_defence = () if helicopter.defence else ("Defence 0",)
    return Card(
        counter,
        summary_of(_armament(helicopter), f"Defence {helicopter.defence}", f"Move {helicopter.speed}", carries),
        (
            Stat("Hull", piece.options["size"].title()),
            Stat("Speed", helicopter.speed),
            Stat("Defence", str(helicopter.defence)),
            Stat("Air time", counted(air_time, "phase")),
            Stat("Carries", str(squads or "–")),
        ),
        tuple(traits.of_helicopter(helicopter)),
        fuel + packs,
        Bar("Payload", helicopter.hull, helicopter.payload),
        armament + damage,
        keywords="helicopter",
        counter_key=_key(counter, left="attack/range of its best weapon"),
        paper=_helicopter_on_paper(helicopter, fuel, damage),
        in_text=InText((*no_defence, f"Air time {counted(air_time, 'phase')}")),
    )


def _damage_table(helicopter: Helicopter) -> Table:
    left = (helicopter.after_damage(degree) for degree in (2, 3, 4))
    row = ("Speed left", *("{}/{}".format(*moves) if moves else "Crashes" for moves in left))
    return Table("When damaged", ("Roll", "1-2", "3-4", "5-6"), (row,))


def _helicopter_on_paper(helicopter: Helicopter, fuel: tuple[Track, ...], damage: tuple[Table, ...]) -> Paper:
    """It needs no table of weapons: missiles have their figures beside their boxes, and guns take a line."""
    guns, packs = [], []
    for weapon, number in helicopter.weapons:
        fire = f"{weapon.attack}/{weapon.range}"
        if weapon.one_shot:
            packs.append(Track(f"{weapon.name}s {fire}", number, weapon.option))
        else:
            guns.append(f"{counted(number, weapon.name.lower())} {fire}")
    return Paper(
        summary_of(*guns, "Weapons show attack/range" if helicopter.weapons else "Unarmed"),
        tracks=(*fuel, *packs),
        tables=damage,
        options_given=tuple(helicopter.options),
    )


def _armament(helicopter: Helicopter) -> str:
    """Heaviest first: "2 heavy missiles, 3 light, a hypervelocity autocannon"."""
    words: list[str] = []
    for weapon, number in reversed(helicopter.weapons):
        name = weapon.name.lower().removesuffix(" pack")
        if weapon.option == "light_missiles" and words:
            words.append(f"{number} light")
        elif number == 1:
            words.append(f"an {name}" if name.startswith("a") else f"a {name}")
        else:
            words.append(counted(number, name))
    return ", ".join(words).capitalize() or "Unarmed"
