"""Units that a player designed: making one, comparing it with the printed ones, and marking it."""

from dataclasses import replace

from . import fields, quoting
from .card import Card, summary_of
from .catalogue import Catalogue, Item
from .fields import Values
from .force import Force, Piece
from .game import Game
from .numbers import Exact, simplest
from .pricing import Designer, Quote

MARK = "Home-made"
#: What a counter has room for.
SIGN = "*"
#: How far apart another choice, such as of how they move, puts two units. A figure counts by its difference.
_ANOTHER_CHOICE = 3


def made(designer: Designer, chosen: Values, price: Exact | None, catalogue: Catalogue) -> Item:
    """With no `price` it has the suggested one. It has no key or name yet."""

    def at_price(amount: Exact) -> Item:
        kind, stats = designer.make(chosen, simplest(amount))
        defaults = fields.defaults(fields.by_key(catalogue.game.kind(kind).stats))
        return Item("", "", kind, {**defaults, **stats}, home_made=True)

    if price is None:
        suggested = suggestion(at_price(0), catalogue)
        price = suggested.amounts[designer.own_price.key] if suggested else 0
    return at_price(price)


def suggestion(item: Item, catalogue: Catalogue) -> Quote | None:
    """Always worked out from the stats, so that no file can claim another. None if the formula is not for its sort."""
    game = catalogue.game
    if game.formula is None or game.designer is None or game.designer.chosen_for(item) is None:
        return None
    return quoting.quote(game.formula, item.stats, catalogue)


def prices_apart(item: Item, catalogue: Catalogue) -> tuple[str, str] | None:
    """In words, the unit's price and the suggested one, if they differ."""
    game = catalogue.game
    suggested = suggestion(item, catalogue)
    if suggested is None or game.designer is None:
        return None
    total = next(each for each in game.totals if each.key == game.designer.own_price.key)
    own, ours = game.designer.price_of(item), suggested.amounts[total.key]
    if own == ours:
        return None
    return total.of(own, exact=True), total.of(ours, exact=True)


def nearest(designer: Designer, chosen: Values, printed: Catalogue, most: int = 3) -> list[Item]:
    """The printed units that are most like a design, the nearest first."""
    distances = {}
    for item in printed.on_offer:
        if theirs := designer.chosen_for(item):
            distances[item.key] = sum(_apart(chosen[key], value) for key, value in theirs.items())
    return [printed.items[key] for key in sorted(distances, key=distances.__getitem__)[:most]]


def _apart(ours: int | str, theirs: int | str) -> int:
    if isinstance(ours, int) and isinstance(theirs, int):
        return abs(ours - theirs)
    return 0 if ours == theirs else _ANOTHER_CHOICE


def named(name: str, item: Item) -> str:
    """For a menu or a table's heading, where a unit has its name and nothing else."""
    return f"{name} ({MARK.lower()})" if item.home_made else name


def card_of(game: Game, piece: Piece, force: Force) -> Card:
    """The game's card. That of a home-made unit says so on screen, on paper, in text and on its counter."""
    card = game.card(piece, force)
    if not piece.item.home_made:
        return card
    mark = MARK
    if prices := prices_apart(piece.item, force.catalogue):
        mark = f"{MARK} at {prices[0]}, not the suggested {prices[1]}"
    # By itself the sign would be a speck.
    corner = (card.counter.top_left or "own") + SIGN
    return replace(
        card,
        summary=summary_of(mark, card.summary),
        counter=replace(card.counter, top_left=corner),
        counter_key=(*card.counter_key, (SIGN, MARK.lower())),
        keywords=f"{card.keywords} {MARK}".strip(),
        paper=replace(card.paper, summary=summary_of(mark, card.paper.summary)),
        in_text=replace(card.in_text, figures=(mark, *card.in_text.figures)),
    )
