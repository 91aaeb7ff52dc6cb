"""Every rule number, abbreviation and counter that a game shows has a meaning."""

import ast
import importlib
import re
from pathlib import Path

import pytest

from tests.support import ROOT, check, shipped, shipped_designs, unit
from units.rules import registry, working
from units.rules.evaluation import evaluate, sample
from units.rules.glossary import CATALOGUE, glossary_of
from units.rules.report import every_line
from units.rules.tree import Entry

every_game = pytest.mark.parametrize("game", registry.games().values(), ids=registry.games())

#: Which argument of each is the rule.
RULE_ARGUMENT = {"Trait": 2, "Charge": 3, "Step": 1, "Cannot": 1}


def texts_of(node, module):
    """The strings that an expression can be, as far as its source says."""
    if isinstance(node, ast.IfExp):
        return texts_of(node.body, module) + texts_of(node.orelse, module)
    if isinstance(node, ast.BoolOp):
        return [text for value in node.values for text in texts_of(value, module)]
    if isinstance(node, ast.Name):
        return [value] if isinstance(value := getattr(module, node.id, None), str) else []
    return [node.value] if isinstance(node, ast.Constant) and node.value else []


def cited_in(path):
    module = importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.keyword("rule", value) | ast.Assign([ast.Name("rule")], value):
                yield from texts_of(value, module)
            case ast.Call(ast.Name(called), arguments) if len(arguments) > RULE_ARGUMENT.get(called, len(arguments)):
                yield from texts_of(arguments[RULE_ARGUMENT[called]], module)


def lines_of(game):
    """Every unit and design on offer, and the starter list."""
    catalogue = shipped(game.key)
    entries = [*(Entry(item.key) for item in catalogue.on_offer), *shipped_designs(game.key).values()]
    return [*(sample(entry, catalogue) for entry in entries), *every_line(evaluate(game.starter, catalogue).lines)]


def meanings(game):
    """What is said at each anchor."""
    manual = game.manual.under(shipped(game.key))
    said = []
    for section in manual.sections:
        said += [(anchor, " ".join(section.text + section.rulings)) for anchor in set(section.anchors.values())]
    said += [(term.anchor, term.meaning) for term in glossary_of(game).terms]
    assert len(dict(said)) == len(said)
    return dict(said)


@every_game
def test_every_rule_that_can_be_cited_is_explained(game):
    folder = Path(game.part("manual").__file__).parent
    shared = [ROOT / "units/rules/checks.py", ROOT / "armybuilder/lists/freezing.py"]
    cited = {rule for path in (*folder.glob("*.py"), *shared) for rule in cited_in(path)}
    cited |= {charge.rule for line in lines_of(game) for charge in line.charges if charge.rule}
    if game.key == "gev":
        # Its folder has the combat that it shares with GEV-WWII, whose rule this is.
        cited.remove("Rule 7")
    assert len(cited) > 6
    said = meanings(game)
    for citation in {each for citations in cited for each in citations.split(", ")}:
        assert len(said.get(glossary_of(game).anchor_of(citation), "")) > 30, citation


@every_game
def test_every_abbreviation_in_a_price_or_a_summary_is_explained(game):
    for line in lines_of(game):
        for text in (line.price, line.total, line.card.summary, *(stat.label for stat in line.card.stats)):
            unexplained = "".join(run for run, term in glossary_of(game).split(text) if not term)
            assert set(re.findall(r"\b[A-Z]{2,}\b|\b[A-Z]\d", unexplained)) <= {"USA", "USSR", "UK"}, text


@every_game
def test_a_card_says_what_each_figure_on_its_counter_is(game):
    for line in lines_of(game):
        counter = line.card.counter
        figures = {text for text in (counter.right, counter.top_left, counter.top_right) if text}
        # An Ogre has its name there.
        if re.search(r"[\d/]", counter.left) and line.piece.item.kind != "ogre":
            figures.add(counter.left)
        assert figures <= {text for text, meaning in line.card.counter_key if meaning}, line.name


@every_game
def test_blurbs_caveats_and_summaries_are_short(game):
    assert len(game.blurb) <= 60
    assert len(game.manual.caveat) <= 90
    assert max(len(line.card.summary) for line in lines_of(game)) <= 90


def test_a_clubs_name_opens_to_what_a_catalogue_is():
    glossary = glossary_of(registry.game("wwii"))
    assert glossary.cited("5, 8") == [("5", "rule-5"), ("8", "rule-8")]
    assert glossary.cited("Guns, Dice and Tea") == [("Guns, Dice and Tea", CATALOGUE.anchor)]


def test_a_letter_in_a_name_is_not_taken_for_a_result():
    def terms(text):
        return [run for run, term in glossary_of(registry.game("wwii")).split(text) if term]

    assert terms("Panther D and M4 Sherman") == []
    assert terms("A D removes one squad") == ["D"]


def test_summaries_are_in_plain_words():
    gunship = sample(shipped_designs("gev")["gunship"], shipped("gev"))
    assert gunship.card.summary == "2 heavy missiles, 3 light, a hypervelocity autocannon · Defence 2 · Move 4/3"
    assert [
        line.card.summary for line in check("gev", unit("gev"), unit("command-post"), unit("helicopter")).lines
    ] == [
        "Attack 2, range 2 · Defence 2 · Move 4/3",
        "Unarmed · Defence 0 · Immobile",
        "Unarmed · Defence 0 · Move 3/2",
    ]
    assert check("gev", unit("spare-light-missiles")).lines[0].price == "Shared cost"


def test_the_working_has_the_exact_amount_beside_each_rounded_one():
    report = check("gev", unit("spare-light-missiles", 3), unit("helicopter", fuel=10), packs_pro_rata=True)
    one, three = working.of_line(report.lines[0])
    assert (one.amount, one.steps) == ("0.06 AU", "One armour unit buys 16 packs\nExactly 1/16 AU")
    assert (three.label, three.amount, three.steps) == ("All 3", "0.19 AU", "Exactly 3/16 AU")
    # 10 × 5 ÷ 5.5, and a sixth of that.
    (helicopter,) = working.of_line(report.lines[1])
    assert helicopter.amount == "1.52 AU · 9.09 VP"
    assert helicopter.steps.endswith("= 9 1/11 VP (about 9.09)\n÷ 6 = 1 17/33 AU (about 1.52)")
