"""Lists that are hard to print."""

import json
from pathlib import Path

from tests.support import list_file, unit

NAMES = (
    "Die unaufhaltsame Panzerkampfwagenabteilung " * 4 + "W" * 24,
    "第七装甲師団の超重戦車「雷神」" * 6,
    "Гвардейская танковая бригада «Красный Октябрь»",
    "الفرقة المدرعة السابعة",
    "กองพลยานเกราะที่เจ็ด बख़्तरबंद टुकड़ी",
)
NOTE = (
    "Hold the ford until the third turn, then fall back by sections.\n" * 3
    + "Keep the treads turning. " * 90
    + "Finis."
)
GUNSHIP = {"size": "large", "first_move": 5, "second_move": 4, "autocannons": 1, "hypervelocity_autocannons": 1}
GUNSHIP |= {"light_missiles": 2, "heavy_missiles": 2, "defence": 2, "fuel": 8, "squad_spaces": 1}

#: One platoon of three like squads and a command squad, and two platoons of two squads of two bases.
TWO_PLATOONS = json.loads(Path(__file__).with_name("two-platoons.json").read_text("utf-8"))

AWKWARD = list_file(
    "gev",
    unit("ogre-mk-6", 2) | {"name": NAMES[0]},
    unit("ogre-mk-6"),
    unit("helicopter", 2, unit("marines", heavy_weapon="hml"), **GUNSHIP) | {"name": NAMES[1]},
    unit("helicopter", light_missiles=2, fuel=5) | {"name": NAMES[2], "notes": NOTE},
    unit("missile-tank", 3, sam=True) | {"name": NAMES[3], "notes": NAMES[3] * 5},
    unit("micv", 2, unit("infantry", 3)) | {"name": NAMES[4]},
    unit("infantry", 40),
    unit("spare-light-missiles", 12),
    unit("helicopter-base"),
    unit("death-ray"),
) | {"name": NAMES[0], "notes": NOTE}
