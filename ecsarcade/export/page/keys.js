// The keyboard. A key is named by its place, as in gameplay/inputs.py.

const RENAMED = {
  Equal: "equals",
  BracketLeft: "left_bracket",
  BracketRight: "right_bracket",
  Quote: "apostrophe",
  Backquote: "grave",
  CapsLock: "caps_lock",
  PageUp: "page_up",
  PageDown: "page_down",
  NumpadAdd: "keypad_plus",
  NumpadSubtract: "keypad_minus",
  NumpadDecimal: "keypad_period",
  ControlLeft: "left_ctrl",
  ControlRight: "right_ctrl",
  ShiftLeft: "left_shift",
  ShiftRight: "right_shift",
  AltLeft: "left_alt",
  AltRight: "right_alt",
};
const PLAIN =
  /^(Enter|Escape|Backspace|Tab|Space|Minus|Backslash|Semicolon|Comma|Period|Slash|Insert|Home|Delete|End)$/;

/** Null for the keys that stay the browser's, such as F5. */
export function nameOf(code) {
  const [, last] = code.match(/^(?:Key|Digit|Arrow)(.+)/) ?? code.match(PLAIN) ?? [];
  const [, onKeypad] = code.match(/^Numpad(\d|Enter|Multiply|Divide)$/) ?? [];
  return RENAMED[code] ?? (onKeypad ? `keypad_${onKeypad}` : last)?.toLowerCase() ?? null;
}

/** `game` is main.js's: it takes events, and has the engine's latest status. */
export function listenToKeys(game) {
  const held = new Set();
  const isPlayedWith = (name) =>
    game.status.mode === "playing" && Object.values(game.status.keys).some((keys) => name in keys);
  const playsWith = (kind) => [...held].some((name) => name.endsWith(kind) && isPlayedWith(name));

  function isForBrowser(event, name) {
    if (event.metaKey || event.target.closest?.("dialog, #trouble")) return true;
    if (event.target.closest?.("a, button") && /^(enter|space|tab|.+_shift)$/.test(name)) return true;
    if (name === "tab") {
      const isWanted = isPlayedWith(name) || (game.status.screen === "pause" && !event.shiftKey);
      return !isWanted || event.ctrlKey || event.altKey;
    }
    if (/_(ctrl|alt)$/.test(name) || event.getModifierState("AltGraph")) return false;
    const isAltShortcut = event.altKey && name !== "enter" && !playsWith("alt");
    return isAltShortcut || (event.ctrlKey && !playsWith("ctrl"));
  }

  function release(name) {
    if (held.delete(name)) game.send("key", name, false, "");
  }

  addEventListener("keydown", (event) => {
    const name = nameOf(event.code);
    if (!name || isForBrowser(event, name)) return;
    event.preventDefault();
    if (event.repeat) return;
    document.getElementById("screen").focus(); // back from the buttons, after a stray Tab
    held.add(name);
    game.send("key", name, true, [...event.key].length === 1 ? event.key : "");
  });
  addEventListener("keyup", (event) => {
    // macOS reports no release of another key while Command is down.
    for (const name of event.key === "Meta" ? held : [nameOf(event.code)]) release(name);
  });
  addEventListener("blur", () => held.forEach(release));
  // No page can keep Ctrl+W, and those are one player's fire and another's up.
  addEventListener("beforeunload", (event) => playsWith("ctrl") && event.preventDefault());

  navigator.keyboard?.getLayoutMap().then(
    (layout) => {
      const named = [...layout].map(([code, printed]) => [nameOf(code), printed]);
      game.send("layout", Object.fromEntries(named.filter(([name]) => name)));
    },
    () => {}, // refused in a frame; the engine also learns the layout from presses
  );
}
