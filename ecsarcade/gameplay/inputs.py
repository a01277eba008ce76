"""The names of keys and buttons. A key is named by its place on a US keyboard."""

from string import ascii_lowercase


def _numbered(first: int, names: str) -> dict[str, int]:
    return {name: code for code, name in enumerate(names.split(), first)}


#: Each key's USB usage number, which is also SDL's scancode.
KEYS = {
    **_numbered(4, " ".join(ascii_lowercase + "1234567890")),
    **_numbered(40, "enter escape backspace tab space minus equals left_bracket right_bracket"),
    "backslash": 49,
    **_numbered(51, "semicolon apostrophe grave comma period slash caps_lock"),
    **_numbered(58, " ".join(f"f{number}" for number in range(1, 13))),
    **_numbered(73, "insert home page_up delete end page_down right left down up"),
    **_numbered(84, "keypad_divide keypad_multiply keypad_minus keypad_plus keypad_enter"),
    **_numbered(89, " ".join(f"keypad_{name}" for name in [*"1234567890", "period"])),
    **_numbered(224, "left_ctrl left_shift left_alt"),
    **_numbered(228, "right_ctrl right_shift right_alt"),
}
MOUSE_BUTTONS = _numbered(1, "left middle right")
#: SDL's controller buttons, named as on an Xbox pad.
PAD_BUTTONS = _numbered(
    0, "a b x y back guide start stick right_stick left_bumper right_bumper up down left right"
)
#: For each of SDL's controller axes, the names of its low end and its high end.
PAD_AXES = (
    ("stick_left", "stick_right"),
    ("stick_up", "stick_down"),
    ("right_stick_left", "right_stick_right"),
    ("right_stick_up", "right_stick_down"),
    (None, "left_trigger"),
    (None, "right_trigger"),
)
#: The window keeps these for itself.
RESERVED = frozenset({"escape", "pad_start", "pad_guide", *(f"f{n}" for n in range(1, 13))})
#: Every input by its full name, as bindings hold it.
INPUTS = (
    *KEYS,
    *(f"mouse_{name}" for name in MOUSE_BUTTONS),
    *(f"pad_{name}" for name in PAD_BUTTONS),
    *(f"pad_{name}" for ends in PAD_AXES for name in ends if name),
)
SIGNS = {
    "`": "grave",
    "-": "minus",
    "=": "equals",
    "[": "left_bracket",
    "]": "right_bracket",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe",
    ",": "comma",
    ".": "period",
    "/": "slash",
}
ROWS = "1234567890-=", "qwertyuiop[]\\", "asdfghjkl;'", "zxcvbnm,./"
#: The character of each key on a US keyboard.
US_CHARACTERS = {SIGNS.get(character, character): character for character in "`" + "".join(ROWS)}
_ARROWS = {"left": "←", "right": "→", "up": "↑", "down": "↓"}


def device_of(input_: str) -> str:
    """`keys`, `mouse` or `pad`."""
    prefix = input_.partition("_")[0]
    return prefix if prefix in ("mouse", "pad") else "keys"


def plain_caption(name: str) -> str:
    """For what no layout changes, such as a gamepad's `a`."""
    return _ARROWS.get(name) or name.replace("_", " ").upper()


def us_caption(input_: str) -> str:
    """An input as it is shown where the layout is not known."""
    return US_CHARACTERS[input_].upper() if input_ in US_CHARACTERS else plain_caption(input_)
