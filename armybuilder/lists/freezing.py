"""Freezing a report, and reading a frozen list with today's code."""

import json
from dataclasses import replace
from fractions import Fraction

from django.template.loader import render_to_string

from units import catalogues
from units.models import CatalogueRevision
from units.rules import limits, listfile, names
from units.rules.evaluation import evaluate
from units.rules.numbers import shown
from units.rules.problems import warning
from units.rules.report import Report

from . import documents
from .models import FrozenList

_REPRICED = " (re-priced)"


def file_of(report: Report) -> str:
    return listfile.dumps(report.army, report.catalogue).decode()


def freeze(report: Report, revision: CatalogueRevision) -> FrozenList:
    is_standard = revision.snapshot_id == catalogues.built_in_revision(revision.ruleset).snapshot_id
    page_context = {"report": report, "revision": revision, "is_standard": is_standard}
    return FrozenList.objects.create(
        ruleset=report.game.key,
        game=report.game.name,
        title=report.title,
        legal=report.legal,
        summary=" · ".join(f"{meter.label} {meter.text}" for meter in report.meters),
        revision=revision,
        words=_words(report),
        document=documents.write(report.army),
        report=json.dumps(report.as_json(), ensure_ascii=False, indent=2),
        file=file_of(report),
        page=render_to_string("lists/_to_freeze.html", page_context),
    )


def _words(report: Report) -> str:
    """Its title and its units' names, each once, folded for search."""
    titles = [report.title]
    for piece in report.force.everything:
        titles += [piece.name, piece.item.name]
    return " ".join(dict.fromkeys(names.folded(title) for title in titles))


def errors_of(frozen: FrozenList) -> list[str]:
    return [each["message"] for each in json.loads(frozen.report)["problems"] if each["severity"] == "error"]


def priced_today(frozen: FrozenList) -> Report:
    """Under its own settings and revision, by today's code."""
    return evaluate(documents.read(frozen.document), catalogues.load(frozen.revision))


def thaw(frozen: FrozenList, waiver: str = "") -> Report:
    """Today's report, for print, export and odds.

    If it is not what was frozen, its first problem and its title both say so: not every list view shows problems.
    """
    report = priced_today(frozen)
    notices = []
    if differences := _differences(frozen, report):
        message = f"Today's rules do not give what was frozen: {'; '.join(differences)}. The frozen page is the record."
        notices.append(warning("repriced", message, rule="Frozen list"))
        title = frozen.title[: limits.NAME - len(_REPRICED)] + _REPRICED
        report = evaluate(replace(report.army, name=title), report.catalogue)
    if waiver:
        notices.append(warning("waived", f"The organiser allows this list: {waiver}", rule="Waiver"))
    return replace(report, problems=(*notices, *report.problems))


def _differences(frozen: FrozenList, report: Report) -> list[str]:
    then = json.loads(frozen.report)
    now = json.loads(json.dumps(report.as_json()))
    found = []
    if report.legal != frozen.legal:
        found.append(f"it was {frozen.verdict.lower()} and is {report.verdict.lower()}")
    labels = {total.key: total.label for total in report.game.totals}
    for key, text in then["totals"].items():
        if now["totals"].get(key) != text:
            today = shown(report.totals[key]) if key in report.totals else "not counted"
            found.append(f"{labels.get(key, key)} was {shown(Fraction(text))} and is {today}")
    if not found and not _holds(now["units"], then["units"]):
        found.append("a unit's price or figures differ")
    return found


def _holds(now: object, then: object) -> bool:
    """Whether all that a report said is still said. A later one may say more."""
    if isinstance(then, dict) and isinstance(now, dict):
        return all(_holds(now.get(key), value) for key, value in then.items())
    if isinstance(then, list) and isinstance(now, list):
        return len(now) == len(then) and all(map(_holds, now, then))
    return now == then
