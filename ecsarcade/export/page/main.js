// A game's page: starts the engine, feeds it input in each frame, and shows what it draws.

import { start } from "./engine.js";
import { Gamepads } from "./gamepads.js";
import { listenToKeys } from "./keys.js";
import { listenToPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Speaker } from "./speaker.js";
import { setFullscreen, setUpTools, showStatus } from "./tools.js";
import { listenToTouch, showTouchControls } from "./touch.js";

const element = (id) => document.getElementById(id);
const isRunning = () => document.body.dataset.state === "running";
const screen = new Screen();
const speaker = new Speaker();
let events = [];

/** What the page's parts know of the game. */
const game = {
  engine: null,
  status: { mode: "menu", screen: null, keys: {} },
  send(...event) {
    events.push(event);
  },
  interrupt() {
    if (isRunning()) guarded(() => this.engine.interrupt());
  },
};

function fail(error) {
  speaker.stopAll();
  element("reason").textContent = error.message;
  element("detail").textContent = error.detail ?? error.stack;
  element("details").hidden = !element("detail").textContent;
  element("download").disabled = true;
  element("trouble-failed").hidden = false;
  document.body.dataset.state = "failed";
}

function guarded(act) {
  try {
    act();
  } catch (error) {
    fail(error);
  }
}

function watchPresses() {
  showTouchControls(matchMedia("(pointer: coarse)").matches);
  addEventListener("pointerdown", (event) => event.pointerType === "touch" && showTouchControls(true));
  addEventListener("keydown", () => showTouchControls(false));
  // Browsers differ on which of these lets sound start.
  for (const kind of ["keydown", "pointerdown", "pointerup", "touchend"]) {
    addEventListener(kind, () => speaker.wake());
  }
}

function watchAttention() {
  const showHint = () => {
    element("focus-hint").hidden = document.hasFocus() || "touch" in document.body.dataset;
  };
  showHint();
  addEventListener("focus", showHint);
  addEventListener("blur", () => {
    showHint();
    game.interrupt();
  });
  document.addEventListener("visibilitychange", () => {
    speaker.setHidden(document.hidden);
    if (document.hidden) game.interrupt();
  });
}

function play() {
  const gamepads = new Gamepads(game, () => {
    speaker.wake();
    showTouchControls(false);
  });
  let latest = null;

  function frame(now) {
    gamepads.poll();
    const due = events;
    events = [];
    const status = game.engine.frame((now - (latest ?? now)) / 1000, due);
    latest = now;
    screen.show();
    if (status !== game.status) showStatus((game.status = status));
  }

  function loop(now) {
    if (!isRunning()) return;
    requestAnimationFrame(loop);
    guarded(() => frame(now));
  }

  listenToKeys(game);
  listenToPointer(game, screen);
  listenToTouch(game);
  document.body.dataset.state = "running";
  if (document.hidden || !document.hasFocus()) game.interrupt(); // no run begins unwatched
  screen.show();
  requestAnimationFrame(loop);
}

watchPresses();
watchAttention();
setUpTools(game, speaker);
start({
  game: JSON.parse(element("boot").textContent),
  canvas: screen.picture,
  speaker: window.AudioContext && speaker,
  onProgress: (fraction) => (element("progress").value = fraction),
  onFullscreen: setFullscreen,
})
  .then((engine) => {
    window.arcade = game.engine = engine;
    play();
  })
  .catch(fail);
