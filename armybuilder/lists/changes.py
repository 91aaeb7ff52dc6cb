"""What changed between two documents of a list, so that a version of a large list need not repeat the rest.

A list and an entry are both nodes: some values, and the entries that they hold. The change to a node may have:

- `set`: the values that are new or different.
- `drop`: the keys that have gone.
- `entries`: its entries in order, if any differ. Each step is `{"keep": [start, stop]}` for a run of the old
  entries, `{"edit": index, "change": …}` for an old entry that changed, or `{"new": entry}`.
"""

from typing import Any

Node = dict[str, Any]
Change = dict[str, Any]
Step = dict[str, Any]


def between(old: Node, new: Node, entries_key: str = "units") -> Change:
    change: Change = {}
    for key, value in new.items():
        if key in old and old[key] == value:
            continue
        if key == entries_key:
            change["entries"] = _steps(old.get(key, []), value)
        else:
            change.setdefault("set", {})[key] = value
    if gone := [key for key in old if key not in new]:
        change["drop"] = gone
    return change


def applied(old: Node, change: Change, entries_key: str = "units") -> Node:
    """The new node. The old one is left as it was."""
    new: Node = old | change.get("set", {})
    for key in change.get("drop", ()):
        del new[key]
    if "entries" in change:
        new[entries_key] = _entries(old.get(entries_key, []), change["entries"])
    return new


def _steps(old: list[Node], new: list[Node]) -> list[Step]:
    old_indexes = {entry["id"]: index for index, entry in enumerate(old)}
    steps: list[Step] = []
    for entry in new:
        index = old_indexes.get(entry["id"])
        if index is None:
            steps.append({"new": entry})
        elif old[index] != entry:
            steps.append({"edit": index, "change": between(old[index], entry, "children")})
        else:
            _keep(steps, index)
    return steps


def _keep(steps: list[Step], index: int) -> None:
    last_run = steps[-1].get("keep") if steps else None
    if last_run and last_run[1] == index:
        last_run[1] = index + 1
    else:
        steps.append({"keep": [index, index + 1]})


def _entries(old: list[Node], steps: list[Step]) -> list[Node]:
    entries = []
    for step in steps:
        if "keep" in step:
            start, stop = step["keep"]
            entries += old[start:stop]
        elif "edit" in step:
            entries.append(applied(old[step["edit"]], step["change"], "children"))
        else:
            entries.append(step["new"])
    return entries
