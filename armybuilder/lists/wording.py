"""An entry in a phrase, with its options and all that it holds."""

from units.rules.report import Line


def phrase(line: Line) -> str:
    """Such as "3 × M3 Halftrack, each with 3 × Rifle Squad"."""
    number = f"{line.entry.count} × " if line.entry.count > 1 else ""
    return f"{number}{line.name}{_options(line)}{load(line)}"


def load(line: Line) -> str:
    """To follow its name."""
    if not line.children:
        return ""
    held = " and ".join(map(phrase, line.children))
    return f", each with {held}" if line.entry.count > 1 else f" with {held}"


def _options(line: Line) -> str:
    return f" ({', '.join(line.options).lower()})" if line.options else ""
