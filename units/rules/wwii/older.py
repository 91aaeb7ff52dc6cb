"""What earlier releases shipped, so that their list files and workbooks do not read as someone's own figures."""

from ..standard import Correction

#: By vehicle and stat. Each `was` is from release 0.1.0.
CORRECTIONS = {
    "marder-ii": {"armour_mm": Correction(was=30, now=35)},
    "jagdtiger": {"armour_mm": Correction(was=250, now=150), "speed_mph": Correction(was=21, now=24)},
    "kv-85": {"speed_mph": Correction(was=25, now=22)},
    "su-152": {"armour_mm": Correction(was=75, now=60)},
    "crusader-ii": {"armour_mm": Correction(was=49, now=32)},
    "crusader-iii": {"armour_mm": Correction(was=51, now=32)},
    "crusader-aa-mk-ii": {"armour_mm": Correction(was=40, now=32)},
    "2-pounder-at-gun": {"year": Correction(was=1938, now=1936)},
    "type-1-ho-ni-i": {"armour_mm": Correction(was=50, now=41)},
    "wz-34-armoured-car": {"armour_mm": Correction(was=6, now=8)},
}
