"""Recognises what an author meant when YAML read something else, and says what to write."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import yaml

from ecsarcade.schema import limits
from ecsarcade.schema.errors import Place
from ecsarcade.schema.nodes import Broken, Node, Scalar, is_blank

_COLOR = re.compile(r"(?<=[:,\[-] )\s*#[0-9a-fA-F]{3,8}\b|(?<=\[)#[0-9a-fA-F]{6}\b")
_KEY = re.compile(r"\s*(?:- +)*(?:(?:\"[^\"]*\"|'[^']*'|[^\s\"'{\[#][^:#]*):(?: +|$))?")
_FLOW_KEY = re.compile(r"\s*(\"[^\"]*\"|'[^']*'|[\w.\[\]() +*-]+): +")
_QUOTED = re.compile(r"\"(?:[^\"\\]|\\.)*\"|'[^']*'")
_COMMENT = re.compile(r"\s+#.*$")
_IN_CURLY_QUOTES = re.compile(
    "[\u201c\u201d\u201e][^\u201c\u201d]+[\u201c\u201d]?|[\u2018\u2019].+[\u2018\u2019]"
)
_CONTROL = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")
_BACKSLASH = "a backslash starts an escape inside double quotes; write / or use single quotes"
_CLOSERS = {"[": "]", "{": "}"}


class Slip(NamedTuple):
    place: Place
    message: str


def _needs_quotes(written: str, why: str) -> str:
    quote = "'" if '"' in written and "'" not in written else '"'
    return f"this needs quotes, since {why}: write {quote}{written}{quote}"


def hidden_color(line: str, place: Place) -> tuple[Place, str] | None:
    """For `color: #c80000`, where `place` is that of the empty value."""
    found = _COLOR.search(line, max(0, place.column - 2))
    if found is None or line[place.column - 1 : found.start()].strip():
        return None
    color = found[0].strip()
    return place._replace(column=found.end() - len(color) + 1), _color_advice(color)


def misquoted(text: str, style: str | None) -> str | None:
    """For `title: “Hello”`, and for `"art\\ball.png"`, whose `\\b` is a backspace."""
    if not style and _IN_CURLY_QUOTES.fullmatch(text):
        return (
            "curly quotes are not quotes; type straight ones (\" or '), around them if they are "
            "meant to be shown"
        )
    if style == '"' and _CONTROL.search(text):
        return _BACKSLASH
    return None


def _color_advice(color: str) -> str:
    return _needs_quotes(color, "YAML takes # for the start of a comment")


def split_by_commas(
    items: list[Node], is_map: bool, lines: list[str]
) -> tuple[list[Node], list[tuple[Place, str]]]:
    """Finds `{x: random(1, 2)}` and `{x: 1,5}`, which YAML cuts in two at the comma."""
    kept: list[Node] = []
    mistakes, index = [], 0
    while index < len(items):
        item, end = items[index], index + 1
        is_value = not is_map or index % 2 == 1
        if _open_parentheses(item) > 0:
            depth = _open_parentheses(item)
            while end < len(items) and depth > 0:
                depth += _open_parentheses(items[end])
                end += 1
            if depth <= 0:
                written = _span(item, items[end - 1], lines)
                mistakes.append((item.place, _needs_quotes(written, "YAML splits it at the comma")))
                item, end = Broken(item.place), end + (is_map and is_value and end % 2 == 1)
                if is_map and (end - index) % 2 == 0:
                    return [*kept[: len(kept) - is_value]], mistakes
            else:
                end = index + 1
        elif is_map and is_value and _is_decimal_comma(items[index : index + 3]):
            written = _span(item, items[end], lines)
            mistakes.append(
                (
                    item.place,
                    f"'{written}': a decimal takes a point, as in 1.5, and a vector brackets, as "
                    "in [1, 5]",
                )
            )
            item, end = Broken(item.place), end + 2
        kept.append(item)
        index = end
    return kept, mistakes


def _open_parentheses(node: Node) -> int:
    is_plain = isinstance(node, Scalar) and not node.style
    return node.text.count("(") - node.text.count(")") if is_plain else 0  # type: ignore[union-attr]


def _is_decimal_comma(three: list[Node]) -> bool:
    numbers = [isinstance(n, Scalar) and re.fullmatch(r"-?\d+", n.text) for n in three[:2]]
    return len(three) == 3 and all(numbers) and is_blank(three[2])


def _span(first: Node, last: Node, lines: list[str]) -> str:
    line = lines[first.place.line - 1]
    is_one_line = isinstance(last, Scalar) and last.place.line == first.place.line
    end = last.place.column - 1 + len(last.text) if is_one_line else len(line)  # type: ignore[union-attr]
    return line[first.place.column - 1 : end]


def explain(error: yaml.YAMLError, lines: list[str], file: str) -> Slip:
    if isinstance(error, yaml.reader.ReaderError):
        return _unprintable(lines, file)
    problem, context = (getattr(error, name, None) for name in ("problem_mark", "context_mark"))
    last = min(problem.line if problem else 0, len(lines) - 1)
    text = f"{getattr(error, 'context', '') or ''}: {getattr(error, 'problem', error)}"
    if "nesting" in text or "depth" in text:
        return Slip(Place(file, last + 1), f"past the nesting limit of {limits.NESTING}")
    is_inside = context is not None and ("flow" in text or "quoted" in text or "simple key" in text)
    first = min(context.line, last) if context is not None and is_inside else last
    if "flow node" in text:  # its context is the spot itself, not the bracket left open above
        first = next(
            (n for n in range(first, max(-1, first - 5), -1) if _COLOR.search(lines[n])), first
        )
    for number in range(first, min(last, first + 20) + 1):
        if slip := _line_slip(lines[number], Place(file, number + 1)):
            return slip
    if context is not None and is_inside:
        return _unfinished(text, lines, Place(file, first + 1, context.column + 1))
    return _misaligned(text, lines, Place(file, last + 1, (problem.column if problem else 0) + 1))


def _unprintable(lines: list[str], file: str) -> Slip:
    for number, line in enumerate(lines, 1):
        if found := yaml.reader.Reader.NON_PRINTABLE.search(line):
            message = (
                f"the control character U+{ord(found[0]):04X} is not allowed; is this a text file?"
            )
            return Slip(Place(file, number, found.start() + 1), message)
    return Slip(Place(file), "this is not a text file")


def _line_slip(line: str, place: Place) -> Slip | None:
    indent = line[: len(line) - len(line.lstrip())]
    if "\t" in indent:
        return Slip(
            place.shifted(indent.index("\t")), "indent with spaces; YAML does not allow a tab here"
        )
    if "\u00a0" in indent or "\u3000" in indent:
        return Slip(place, "this line is indented with no-break or wide spaces; type plain ones")
    if line.startswith("```"):
        return Slip(place, "this is a Markdown fence, not YAML; delete the line")
    masked = _QUOTED.sub(lambda match: "q" * len(match[0]), line)
    if slip := _odd_mark(masked, place):
        return slip
    if curly := re.search("[\u201c\u201d\u2018\u2019]", _COMMENT.sub("", masked)):
        return Slip(
            place.shifted(curly.start()),
            "curly quotes are not quotes; type straight ones (\" or ')",
        )
    if color := _COLOR.search(masked):
        start = color.end() - len(color[0].strip())
        return Slip(place.shifted(start), _color_advice(color[0].strip()))
    masked = _COMMENT.sub("", masked).rstrip()
    key = _KEY.match(line)
    for start, end, why in _unquoted(
        masked, min(key.end() if key else 0, len(masked)), len(masked), False
    ):
        return Slip(place.shifted(start), _needs_quotes(line[start:end], why))
    return None


def _odd_mark(line: str, place: Place) -> Slip | None:
    odd = re.search(":[\u00a0\u3000]|\uff1a|\ufeff", _COMMENT.sub("", line))
    if odd is None:
        return None
    return Slip(place.shifted(odd.start()), f"YAML cannot read '{odd[0]}'; type it again")


def _unquoted(line: str, start: int, end: int, in_flow: bool) -> Iterator[tuple[int, int, str]]:
    """The spans within one value that YAML cannot read without quotes."""
    value = line[start:end]
    if value[:1] not in _CLOSERS:
        if in_flow and re.search(r"[\[\]{}]", value) and _is_balanced(value):
            yield start, end, "YAML takes these brackets for its own"
        elif value[:1] in ("%", "@", "`") or (
            not in_flow and ": " in value and "{" in value.partition(": ")[2]
        ):
            yield start, end, "YAML gives these characters a meaning"
        return
    parts = list(_parts(line, start + 1, end))
    closed_at = parts[-1][1]
    if closed_at >= end:
        return  # it goes on in the next line
    if line[closed_at + 1 : end].strip(" ,]}"):
        yield start, end, f"YAML ends the value at the first '{line[closed_at]}'"
        return
    for part_start, part_end in parts:
        key = _FLOW_KEY.match(line, part_start, part_end)
        if key and "[" in key[1]:
            yield key.start(1), key.end(1), "YAML takes these brackets for its own"
        text = line[key.end() if key else part_start : part_end]
        part_start = part_end - len(text.lstrip())
        yield from _unquoted(line, part_start, part_start + len(text.strip()), True)


def _parts(line: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The spans between commas, up to the bracket that closes the list or map."""
    depth = 0
    for index in range(start, end):
        depth += (line[index] in "([{") - (line[index] in ")]}")
        if depth < 0 or (depth == 0 and line[index] == ","):
            yield start, index
            start = index + 1
            if depth < 0:
                return
    yield start, end


def _is_balanced(text: str) -> bool:
    return all(text.count(opener) == text.count(closer) for opener, closer in _CLOSERS.items())


def _unfinished(problem: str, lines: list[str], place: Place) -> Slip:
    line = lines[place.line - 1]
    if "simple key" in problem:
        advice = (
            "put a space after the colon" if ":" in line else "a colon is missing after the key"
        )
        return Slip(place, f"expected 'key: value' here; {advice}")
    if "escape" in problem or "hexdecimal" in problem:
        return Slip(place, _BACKSLASH)
    if "quoted" in problem:
        return Slip(place, "this quote is never closed; add the closing one")
    closer = "]" if "sequence" in problem else "}"
    if _is_balanced(line):
        return Slip(place, "a comma is missing between two items here, or a value needs quotes")
    return Slip(place, f"this bracket is never closed; add a '{closer}'")


def _misaligned(problem: str, lines: list[str], place: Place) -> Slip:
    line = lines[place.line - 1]
    if "mapping values are not allowed" in problem:
        if re.search(r": .*: ", _QUOTED.sub("", line)[: place.column + 1] + " "):
            return Slip(
                place,
                "one 'key: value' to a line; use braces, as in look: {color: red}. "
                "A text with ': ' in it needs quotes",
            )
        above = next(
            (n for n in range(place.line - 2, -1, -1) if _COMMENT.sub("", " " + lines[n]).strip()),
            None,
        )
        if above is not None and not re.search(r":( |$)", lines[above]):
            text = lines[above]
            if slip := _odd_mark(text, Place(place.file, above + 1)):
                return slip
            advice = (
                "put a space after the colon" if ":" in text else "a colon is missing after the key"
            )
            return Slip(
                Place(place.file, above + 1, len(text) - len(text.lstrip()) + 1),
                f"expected 'key: value' here; {advice}",
            )
        return Slip(
            place._replace(column=len(line) - len(line.lstrip()) + 1),
            "this line is indented too far; line it up with the key above it",
        )
    if "block" in problem and not line[: place.column - 1].strip():
        return Slip(
            place,
            "the indentation is off: line this up with the other keys, or the other '- ' items, "
            "that it belongs with",
        )
    if "block" in problem and re.search(r"[\"']", line[: place.column]):
        return Slip(place, "text follows a closing quote; put the quotes around the whole value")
    if "block" in problem and line[place.column - 1 : place.column] in ("]", "}"):
        return Slip(place, "this bracket closes nothing; remove it, or add its opening one")
    return Slip(place, f"this is not valid YAML ({problem.strip(': ')}); the value may need quotes")
