// The pad and the buttons for thumbs. They press controls, not keys, so rebinding leaves them be.

const DEAD_ZONE = 0.16; // of the pad's radius
const SLANT = 0.55; // how far off the main direction a thumb must be to hold a second one

export function listenToTouch(game) {
  const pad = document.getElementById("pad");
  const arrows = [...pad.querySelectorAll("[data-way]")];
  const thumbs = new Map(); // by pointer: whether it began on the pad, and the parts that it holds
  const held = new Map(); // by part: what its press sent

  const isPlaying = () => game.status.mode === "playing";

  /** A thumb that began on the pad keeps it, however far it strays. */
  function arrowsAt({ clientX, clientY }) {
    const box = pad.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width) * 2 - 1;
    const y = ((clientY - box.top) / box.height) * 2 - 1;
    const lean = (arrow) => ({ left: -x, right: x, up: -y, down: y })[arrow.dataset.way];
    const usable = arrows.filter((arrow) => !isPlaying() || !arrow.classList.contains("unused"));
    const most = Math.max(...usable.map(lean));
    const least = Math.max(DEAD_ZONE, most * (isPlaying() ? SLANT : 1));
    return usable.filter((arrow) => lean(arrow) >= least);
  }

  function buttonsAt({ clientX, clientY }) {
    const button = document.elementFromPoint(clientX, clientY)?.closest(".thumb");
    return button ? [button] : null;
  }

  /** Menus go by keys, and a game's own screens may also read its controls. */
  function inputsOf(part) {
    const { way, control = way && `p1_${way}`, menuKey = way } = part.dataset;
    const key = part.dataset.key ?? (isPlaying() ? null : menuKey);
    return [key && ["key", key], control && ["control", control]].filter(Boolean);
  }

  function update() {
    const wanted = new Set([...thumbs.values()].flatMap((thumb) => thumb.parts));
    for (const [part, inputs] of held) {
      if (wanted.has(part)) continue;
      held.delete(part);
      send(part, inputs, false);
    }
    for (const part of wanted) {
      if (held.has(part)) continue;
      held.set(part, inputsOf(part));
      send(part, held.get(part), true);
    }
  }

  function send(part, inputs, isDown) {
    part.classList.toggle("held", isDown);
    for (const [kind, name] of inputs) game.send(kind, name, isDown, ...(kind === "key" ? [""] : []));
  }

  function follow(event) {
    const thumb = thumbs.get(event.pointerId);
    if (!thumb) return;
    if (thumb.area === pad) thumb.parts = arrowsAt(event);
    else if (thumb.area.id === "pause") thumb.parts = [thumb.area];
    else thumb.parts = buttonsAt(event) ?? thumb.parts;
    update();
  }

  addEventListener("pointerdown", (event) => {
    const area = event.target.closest("#pad, #buttons, #pause");
    if (!area) return;
    event.preventDefault();
    thumbs.set(event.pointerId, { area, parts: [] });
    follow(event);
  });
  addEventListener("pointermove", follow);
  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, (event) => thumbs.delete(event.pointerId) && update());
  }
  addEventListener("blur", () => {
    thumbs.clear();
    update();
  });
  // A long press would open the browser's menu.
  addEventListener("contextmenu", (event) => thumbs.size && event.preventDefault());
}

/** They show on a phone, and elsewhere from a touch until a key or a gamepad is used. */
export function showTouchControls(isShown) {
  document.body.toggleAttribute("data-touch", isShown);
}
