"""Other words that people use for the values that we store. All are in lower case."""

from ..rules.wwii import kinds


def _each(**groups: str) -> dict[str, str]:
    return {word: value.replace("_", " ") for value, words in groups.items() for word in words.split(", ")}


YES = {"1", "1.0", "1,0", "1.00", "x", "y", "yes", "true", "t", "✓", "✔", "ja", "oui", "wahr", "vrai"}
NO = {"0", "0.0", "0,0", "0.00", "n", "false", "f", "nein", "non", "falsch", "faux"}
NOTHING = {"-", "--", "–", "—", "none", "nil", "n/a", "n.a.", "na", "no", "unarmed", "unarmoured", "unarmored", "soft"}
#: "As in the cell above".
DITTO = {'"', "〃", "″", "”", "“", "„", "''", '-"-', "ditto", "do.", "as above", "same as above"}

_MG = "machinegun, machine-gun, hmg, lmg"
CHOICES = {
    "gun_class": _each(normal="standard, medium", artillery="arty, howitzer, mortar", rocket="rockets", mg=_MG),
    "tows": dict.fromkeys((*YES, "all", "heavy"), "any") | dict.fromkeys((*NO, "no"), "none"),
    "figures": {},
    "class": _each(small_arms="rifle, rifles, inf", mg=_MG, antitank_rocket="anti-tank rocket, at rocket, rocket"),
}
NATIONS = _each(
    Germany="german, ger, deutschland",
    USSR="su, soviet, soviet union, russia, russian, u.s.s.r.",
    USA="us, u.s., u.s.a., united states, america, american",
    UK="gb, britain, great britain, british, united kingdom",
    Italy="italian",
    Japan="japanese",
    France="french",
    Poland="polish",
    Hungary="hungarian",
) | {nation.lower(): nation for nation in kinds.NATIONS}
TYPES = _each(
    towed_gun="towed, at gun, anti-tank gun, antitank gun, towed at gun, towed artillery, field gun",
    recovery="recovery vehicle, arv",
    bridging="bridgelayer, bridge layer, bridging tank",
    armoured_car="armored car",
    halftrack="half-track, half track",
) | {each.lower(): each for each in kinds.TYPES}
#: The facts whose words are stored under their usual name.
USUAL_NAMES = {"nation": NATIONS, "type": TYPES}
