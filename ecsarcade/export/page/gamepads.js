// Gamepads, in the standard mapping. A browser sends no events for their buttons: it is asked.

/** By the standard's number. The triggers, 6 and 7, count as axes. */
const BUTTONS = [
  ...["a", "b", "x", "y", "left_bumper", "right_bumper", null, null],
  ...["back", "start", "stick", "right_stick", "up", "down", "left", "right"],
];

export class Gamepads {
  #game;
  #onPress;
  #known = new Map(); // by index: what was last sent

  constructor(game, onPress) {
    this.#game = game;
    this.#onPress = onPress;
  }

  /** Call it in each frame. */
  poll() {
    const pads = plugged();
    for (const [index, { id }] of this.#known) {
      if (pads.some((pad) => pad.index === index && pad.id === id)) continue;
      this.#known.delete(index);
      this.#game.send("unplug", index);
    }
    for (const pad of pads) this.#read(pad);
  }

  #read({ index, id, buttons, axes }) {
    if (!this.#known.has(index)) {
      this.#known.set(index, { id, buttons: [], axes: [] });
      this.#game.send("plug", index, id);
    }
    const last = this.#known.get(index);
    BUTTONS.forEach((name, number) => {
      const isDown = buttons[number]?.pressed ?? false;
      if (!name || isDown === (last.buttons[number] ?? false)) return;
      last.buttons[number] = isDown;
      this.#game.send("pad", index, name, isDown);
      if (isDown) this.#onPress();
    });
    [axes[0], axes[1], axes[2], axes[3], buttons[6]?.value, buttons[7]?.value].forEach(
      (tilt, axis) => {
        const value = Math.round((tilt ?? 0) * 20) / 20; // a stick at rest trembles
        if (value === (last.axes[axis] ?? 0)) return;
        last.axes[axis] = value;
        this.#game.send("axis", index, axis, value);
      },
    );
  }
}

function plugged() {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad?.connected);
  } catch {
    return []; // a frame may be denied them, and so may a page without HTTPS
  }
}
