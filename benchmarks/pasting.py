"""What reading a pasted list costs, by its length and by the size of the catalogue. It exits 1 on a miss."""

import json
import os
import statistics
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import cycle, islice, product
from string import ascii_lowercase

import django

from units.rules import limits, registry
from units.rules.catalogue import Catalogue
from units.rules.listtext import pasted

from .harness import Player, report, server

ROUNDS = 7
VEHICLES = 20_000
_JSON = {"Content-Type": "application/json"}


def made_up_words(number: int) -> list[str]:
    return ["zo" + "".join(letters) for letters in islice(product(ascii_lowercase, repeat=4), number)]


def lines(names: list[str], number: int) -> str:
    """No two are alike. A fifth are misspelt, and a fifth unknown."""
    forms = (
        "{count}x {name} ({n} pts)",
        '- {name} "{word}" x{count}',
        "{count} {slip} - {word}",
        "{n}. {name}: {count}",
    )
    typed = []
    for n, (form, name, word) in enumerate(
        zip(cycle((*forms, "{count} {word} tank")), cycle(names), made_up_words(number))
    ):
        slip = name[:3] + name[4] + name[3] + name[5:] if name[:6].isalpha() and len(name) > 5 else name
        typed.append(form.format(n=n + 1, count=n % 7 + 1, name=name, slip=slip, word=word))
    return "\n".join(typed)


def in_longest_lines(text: str) -> str:
    wrapped = textwrap.fill(text, limits.PASTE_LINE_LENGTH)
    return wrapped.encode()[: limits.PASTE_BYTES].decode(errors="ignore")


def seconds(task: Callable[[], object]) -> float:
    start = time.perf_counter()
    task()
    return time.perf_counter() - start


def by_length(player: Player, names: list[str]) -> list[bool]:
    def reading(text: str) -> Callable[[], object]:
        return lambda: player.ask("/api/v1/read", json.dumps({"ruleset": "wwii", "text": text}).encode(), _JSON)

    short, long = reading(lines(names, 200)), reading(lines(names, limits.PASTE_LINES))
    rounds = [(seconds(short), seconds(long)) for _ in range(ROUNDS + 1)][1:]
    few, many = map(statistics.median, zip(*rounds, strict=True))
    known = in_longest_lines(lines(names, 10_000).replace("\n", ", "))
    unknown = in_longest_lines(", ".join(["Hetzer", *made_up_words(30_000)]))
    unparted = in_longest_lines(" ".join(f"2 {name}" for name in names * 200))
    return [
        report("2,000 lines ÷ 200", many / few, 12, f"{many * 1000:.0f} ms, {few * 1000:.0f} ms"),
        report("200 KB in the longest lines, seconds", seconds(reading(known)), 3),
        report("The same with no punctuation, seconds", seconds(reading(unparted)), 3),
        report("The same of 25,000 unknown names, seconds", seconds(reading(unknown)), 3),
    ]


def by_catalogue(built_in: Catalogue) -> list[bool]:
    """In this process, since the route reads only by the built-in catalogue."""
    models = zip(cycle(built_in.of_kind("vehicle")), made_up_words(VEHICLES))
    vehicles = [replace(item, key=word, name=f"{item.name} {word}") for item, word in models]
    large = built_in.overlaid(vehicles, "Large", "1", warn=False)
    names = zip(cycle(built_in.of_kind("vehicle")), made_up_words(limits.PASTE_LINES))
    text = "\n".join(f"2 {item.name} x{word}" for item, word in names)
    first, again = (seconds(lambda: pasted.read(text, lambda ruleset: large, "wwii")) for _ in range(2))
    return [report("2,000 unknown lines among 20,000 vehicles, seconds", again, 10, f"{first:.1f} s the first time")]


def main() -> int:
    os.environ["DJANGO_SETTINGS_MODULE"] = "armybuilder.settings"
    django.setup()
    from units import fixtures

    game = registry.game("wwii")
    built_in = Catalogue(game, {item.key: item for item in fixtures.items(fixtures.shipped_rows(game))})
    with server() as site:
        met = by_length(Player(site), [item.name for item in built_in.on_offer])
    met += by_catalogue(built_in)
    return int(not all(met))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARMYBUILDER_DATA_DIR"] = folder
        sys.exit(main())
