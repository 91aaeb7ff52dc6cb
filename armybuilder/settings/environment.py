"""Reading environment variables. A value that makes no sense stops the program, and says which it is."""

import os


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def items(name: str) -> list[str]:
    return text(name).replace(",", " ").split()


def flag(name: str, default: bool = False) -> bool:
    value = text(name, str(default)).lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise wrong(name, f'use 1 for yes or 0 for no, not "{text(name)}".')
    return value in ("1", "true", "yes", "on")


def whole(name: str, default: int) -> int:
    if not (value := text(name, str(default))).isdecimal():
        raise wrong(name, f'use a whole number, not "{value}".')
    return int(value)


def wrong(name: str, advice: str) -> SystemExit:
    return SystemExit(f"{name}: {advice}")
