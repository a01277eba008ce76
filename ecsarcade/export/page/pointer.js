// The mouse, and a finger on the picture, which counts as a mouse.

const BUTTONS = { left: 1, right: 2, middle: 4 }; // their bits in PointerEvent.buttons
const WHEEL_STEP = 100; // pixels

export function listenToPointer(game, screen) {
  const { element } = screen;
  let leader = null; // the pointer that is down; further fingers are ignored
  let buttons = 0;
  let place = [0.5, 0.75];

  function point(event) {
    place = screen.placeOf(event).map((at, axis) => at + (leader?.shift[axis] ?? 0));
    game.send("point", ...place);
  }

  function setButtons(now) {
    for (const [name, bit] of Object.entries(BUTTONS)) {
      if ((now ^ buttons) & bit) game.send("mouse", name, Boolean(now & bit));
    }
    buttons = now;
  }

  // A finger beside the picture steers without hiding it, but clicks nothing.
  const steersFrom = (event) =>
    event.pointerType !== "mouse" &&
    game.status.mode === "playing" &&
    "dragged" in document.body.dataset &&
    !event.target.closest("a, button, dialog, #pad, #buttons");

  addEventListener("pointerdown", (event) => {
    const isOnPicture = event.target === element;
    if (leader || !(isOnPicture || steersFrom(event))) return;
    // Under the picture, say, a finger goes on from the last height, as on a trackpad.
    const shift = screen
      .placeOf(event)
      .map((at, axis) => (at < 0 || at > 1 ? Math.min(Math.max(place[axis], 0), 1) - at : 0));
    leader = { id: event.pointerId, clicks: isOnPicture, shift };
    event.target.setPointerCapture(event.pointerId);
    point(event);
    if (isOnPicture) setButtons(event.buttons);
  });
  addEventListener("pointermove", (event) => {
    const isHovering = event.pointerType === "mouse" && event.target.closest?.("#stage");
    if (leader ? leader.id !== event.pointerId : !isHovering) return;
    point(event);
    if (leader?.clicks) setButtons(event.buttons); // a second button arrives as a move
  });

  function letGo() {
    leader = null;
    setButtons(0);
  }

  for (const kind of ["pointerup", "pointercancel"]) {
    addEventListener(kind, (event) => leader?.id === event.pointerId && letGo());
  }
  addEventListener("blur", letGo);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());

  let rolled = 0;
  element.addEventListener(
    "wheel",
    (event) => {
      rolled -= event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
      const steps = Math.trunc(rolled / WHEEL_STEP);
      rolled -= steps * WHEEL_STEP;
      if (steps) game.send("wheel", steps);
    },
    { passive: true },
  );
}
