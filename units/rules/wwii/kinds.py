"""What the catalogue holds: vehicles, infantry, and the thresholds that rate vehicles."""

from ..catalogue import Kind
from ..fields import Choice, Count, Flag, Names, Text, Whole
from .measures import Measure, Series

NATIONS = ("Germany", "USSR", "USA", "UK", "Italy", "Japan", "France", "Poland", "Hungary")
TOWED, RECOVERY, BRIDGING = "towed gun", "recovery", "bridging"
#: A type may be any text. Only the three named above change a rule.
TYPES = (
    *("tank", "assault gun", "tank destroyer", "SP artillery", "AA vehicle", "armoured car", "halftrack", "carrier"),
    *("truck", "car", "motorcycle", RECOVERY, BRIDGING, TOWED),
)
GUN_CLASSES = {
    "normal": "Normal",
    "long": "Long",
    "short": "Short",
    "artillery": "Artillery",
    "rocket": "Rocket",
    "mg": "Machine gun",
    "none": "None",
}
TOWS = {"none": "Nothing", "light": "Light guns", "any": "Any gun"}
INFANTRY_CLASSES = {
    "small arms": "Small arms",
    "mg": "Machine gun",
    "artillery": "Mortar",
    "antitank rocket": "Antitank rocket",
}

FACTS = (
    Text("nation", "Nation"),
    Text("type", "Type", help="Towed gun, recovery and bridging have rules of their own"),
    Whole("year", "Year", blank="Any", least=1800, most=2999),
    Measure("gun_mm", "Gun mm", 0, most=2000),
    Choice("gun_class", "Gun class", choices=GUN_CLASSES, blank="By calibre"),
    Count("guns", "Guns", 1, help="How many of the main gun"),
    Measure("second_gun_mm", "Second gun mm", 0, most=2000),
    Count("second_guns", "Second guns"),
    Flag("fires_all", "Fires all", help="Fires its main and second guns in one turn"),
    Flag("mg", "MG", help="Has a machine gun"),
    Measure("armour_mm", "Armour mm", 0, most=2000, help="The front of the hull"),
    Measure("speed_mph", "Speed mph", 0, most=1000),
    Flag("front", "FRONT", help="Fires only ahead"),
    Flag("rear", "Rear", help="Fires only behind"),
    Flag("turntable", "Turntable", help="A towed gun that turns by itself"),
    Flag("open", "Open", help="Has no roof"),
    Flag("amphibious", "Amphibious", help="Crosses rivers and water"),
    Flag("skirts", "Skirts", help="Side skirts against antitank rockets"),
    Flag("light_chassis", "Light chassis", help="Never crushes a bridge"),
    Count("carries", "Carries", help="Squads"),
    Choice("tows", "Tows", "none", choices=TOWS),
)
#: Ratings given by hand, each of which wins over ours.
OVERRIDES = (
    Count("offense", "Offense", None, blank="as rated"),
    Count("range", "Range", None, blank="as rated"),
    Count("defense", "Defense", None, blank="as rated"),
    Count("moves", "Moves", None, blank="as rated"),
    Count("second_move", "Second move", None, blank="as rated"),
    Measure("points", "Points", None, blank="as rated", most=10**6),
)
RATINGS = tuple(each.key for each in OVERRIDES)
#: What `FIGURES` speaks of.
CHECKED_FACTS = ("gun_mm", "armour_mm", "speed_mph")
FIGURES = Choice(
    "figures",
    "Figures",
    choices={"checked": "Checked", "recalled": "Unchecked"},
    blank="Not stated",
    help="Whether gun, armour and speed were compared with a reference",
    descriptive=True,
)
ALSO_CALLED = Names(
    "also_called",
    "Also called",
    help="What else to find it by, with commas between",
    descriptive=True,
    newer=True,
)

VEHICLE = Kind("vehicle", "Vehicles and guns", (*FACTS, *OVERRIDES, FIGURES, ALSO_CALLED))
SQUAD_FIGURES = (
    Choice("class", "Class", "small arms", choices=INFANTRY_CLASSES),
    Count("offense", "Offense", 1),
    Count("offense_vs_armour", "Offense vs armour", 1),
    Count("range", "Range", 1),
    Count("defense", "Defense", 1),
    Count("moves", "Moves", 1),
    Measure("points", "Points", 0, most=10**6),
)
_ONE_SHOT = Flag("one_shot", "One shot", help="Fires at armour once, and is then a rifle squad")
#: Who had a squad's weapon, and from when.
SQUAD_SERVICE = (
    Names("nations", "Nations", help="Who used it, with commas between. Empty: everyone", newer=True),
    Whole("year", "Year", blank="Any", least=1800, most=2999, newer=True),
)
INFANTRY = Kind("infantry", "Infantry", (*SQUAD_FIGURES, _ONE_SHOT, *SQUAD_SERVICE))
_FROM_MM = Series("from", "mm from", rising=True)
_GUNS = (_FROM_MM, Series("offense", "Offense"), Series("range", "Range"))
_SPEED = (Series("from", "mph from", rising=True), Series("moves", "Moves"), Series("second_move", "Second move"))
_CALIBRES = (
    Measure("mg_under", "Machine gun under mm", 20, most=2000),
    Measure("light_under", "Light towed gun under mm", 60, most=2000),
)

KINDS = (
    VEHICLE,
    INFANTRY,
    Kind("gun-table", "Gun thresholds", _GUNS, fielded=False),
    Kind("armour-table", "Armour thresholds", (_FROM_MM, Series("defense", "Defense")), fielded=False),
    Kind("speed-table", "Speed thresholds", _SPEED, fielded=False),
    Kind("calibres", "Calibre limits", _CALIBRES, fielded=False),
)
