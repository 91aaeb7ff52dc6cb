"""Every page has the whole of its bundles, so their files must not tread on each other."""

import re
from itertools import combinations

from armybuilder.web.bundles import BUNDLES
from tests.support import ROOT

SHARED_SHEETS = {"site.css", "controls.css", "components.css", "units.css"}


def leading_classes(sheet):
    """Those that begin a selector."""
    text = (ROOT / "static" / sheet).read_text("utf-8")
    return set(re.findall(r"^\s*\.([\w-]+)[^;{\n]*[{,]$", text, re.MULTILINE))


def test_no_two_features_style_a_class_of_the_same_name():
    shared = set().union(*map(leading_classes, SHARED_SHEETS))
    own = {sheet: leading_classes(sheet) - shared for sheet in set(BUNDLES["every-page.css"]) - SHARED_SHEETS}
    assert all(own.values())
    for one, other in combinations(own, 2):
        assert not own[one] & own[other], (one, other)


def test_a_page_loads_no_file_that_is_in_a_bundle_by_itself():
    bundled = {name for names in BUNDLES.values() for name in names}
    for template in (ROOT / "templates").rglob("*.html"):
        assert not bundled.intersection(re.findall(r"{% static '(.*?)'", template.read_text("utf-8"))), template
