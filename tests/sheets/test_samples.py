import json
from dataclasses import replace

import pytest

from tests.sheets.helpers import SAMPLES, built_in, by_name, previewed, rated
from tests.support import DATA, data_rows, shipped
from units.rules.refusal import Refusal

EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", [name for name, expect in EXPECTED.items() if expect["exit"] < 2])
def test_a_sample_gives_its_vehicles_and_its_refused_cells(name):
    preview, expect = rated((SAMPLES / name).read_bytes()), EXPECTED[name]
    found = by_name(preview)
    assert list(found) == list(expect["vehicles"])
    for vehicle, figures in expect["vehicles"].items():
        assert found[vehicle].figures.items() >= figures.items()
    assert [each.errors[0].cell.partition("!")[2] for each in preview.refused] == expect.get("cells", [])


def test_the_truncated_sample_is_said_to_be_cut_short():
    with pytest.raises(Refusal, match="cut short"):
        rated((SAMPLES / "truncated.xlsx").read_bytes())


@pytest.mark.parametrize(("name", "kind"), [("wwii-vehicles.csv", "vehicle"), ("wwii-infantry.csv", "infantry")])
def test_the_built_in_catalogue_equals_its_source_table_imported(name, kind):
    thresholds = [item for item in built_in() if item.key.startswith("table-")]
    preview = previewed((DATA / name).read_bytes(), thresholds)
    assert preview.problems == []
    assert preview.items == [without_other_names(item) for item in shipped("wwii").of_kind(kind)]
    assert [item.key for item in preview.items] == [row["key"] for row in data_rows(name)]


def without_other_names(item):
    """They have a table of their own."""
    return replace(item, stats={**item.stats, "also_called": ""}) if item.kind == "vehicle" else item
