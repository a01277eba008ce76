"""Finds a stray copy of a file, whose rules would run beside the original's."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import PurePath

from ecsarcade.schema.errors import Place, Problem
from ecsarcade.schema.nodes import Map, Node, listed, outline_of

#: What file managers, cloud folders, editors, merge tools and people add to a copy's name.
_COPY_MARK = re.compile(
    r"(?<![a-z])(copy|copia|cópia|copie|kopie|kopia|conflict(ed)?|backup|bak|old|orig(inal)?|"
    r"autosave|local|remote|base|mine|theirs|desktop|laptop|macbook)(?![a-z])"
    r"|копия|사본|コピー|副本|拷贝|\(\d+\)| \d+$|~"
)
_NUMBER = re.compile(r"(?<![\w.])\d+(\.\d+)?")
_MOST_COMPARED = 20  # files that share one rule

Rules = dict[str, list[Map]]  # by file


def stray_copies(document: Map) -> Iterator[Problem]:
    """The more a file's name says that it is a copy, the more its rules may differ."""
    rules: Rules = defaultdict(list)
    for rule in listed(document.values.get("rules")):
        if isinstance(rule, Map):
            rules[rule.place.file].append(rule)
    rules = dict(sorted(rules.items(), key=lambda item: len(item[0])))  # an original's is shorter
    originals: dict[str, str] = {}
    for likeness, are_suspect in (
        (_exactly, lambda copy, original: True),
        (_but_for_numbers, _is_named_after),
        (_by_trigger, is_named_as_copy),
    ):
        for copy, original in _alike(rules, likeness, are_suspect):
            originals.setdefault(copy, original)
    for copy, original in originals.items():
        message = (
            f"'{copy}' looks like a copy of '{original}', and both are read, so their rules run "
            "twice; delete one, or move it out of the folder"
        )
        yield Problem(rules[copy][0].place, message, "warning")


def already_at(first: Place, second: Place) -> str:
    """Ends the message for what is written twice."""
    if are_copies(first.file, second.file):
        copy = max(second.file, first.file, key=len)
        return f"already at {first}; if '{copy}' is a stray copy, delete it or move it away"
    return f"already at {first}"


def are_copies(one: str, other: str) -> bool:
    original, copy = sorted([one, other], key=len)
    return copy != original and is_named_as_copy(copy, original)


def is_named_as_copy(copy: str, original: str) -> bool:
    """As `rules - Copy.yaml`, `Copy of rules.yaml` and `backup/rules.yaml` are."""
    if not _is_named_after(copy, original):
        return False
    own, other = PurePath(copy.casefold()), PurePath(original.casefold())
    added = [own.stem.replace(other.stem, "", 1), *set(own.parent.parts) - {*other.parent.parts}]
    return any(map(_COPY_MARK.search, added)) or own.with_suffix(other.suffix) == other


def _is_named_after(copy: str, original: str) -> bool:
    return PurePath(original).stem.casefold() in PurePath(copy).stem.casefold()


def _alike(
    rules: Rules, likeness: Callable[[Map], str], are_suspect: Callable[[str, str], bool]
) -> Iterator[tuple[str, str]]:
    """Pairs of files of which one has at least half of its rules in the other."""
    holders: dict[str, list[str]] = defaultdict(list)
    sizes = {}
    for file, own in rules.items():
        forms = dict.fromkeys(map(likeness, own))
        sizes[file] = len(forms)
        shared = Counter(other for form in forms for other in holders[form][:_MOST_COMPARED])
        for other, count in shared.most_common():
            if 2 * count >= min(sizes[file], sizes[other]) and are_suspect(file, other):
                yield file, other
                break
        for form in forms:
            holders[form].append(file)


def _exactly(node: Node) -> str:
    return json.dumps(outline_of(node), sort_keys=True).replace(" ", "")


def _but_for_numbers(rule: Map) -> str:
    return _NUMBER.sub("0", json.dumps(outline_of(rule), sort_keys=True))


def _by_trigger(rule: Map) -> str:
    return _but_for_numbers(rule.only("on"))
