// What lies around the picture: the buttons at the top, and the lists of keys.

const MUTED = "ecsarcade-muted-1";
const element = (id) => document.getElementById(id);

export function setUpTools(game, speaker) {
  function onClick(id, act) {
    element(id).addEventListener("click", (event) => {
      // Space must not press it again in play. Someone who came by keyboard keeps their place.
      if (event.detail) element("screen").focus();
      act();
    });
  }

  function setMuted(isMuted) {
    speaker.setMuted(isMuted);
    element("mute").setAttribute("aria-pressed", isMuted);
    withStorage((storage) => storage.setItem(MUTED, isMuted));
  }

  setMuted(withStorage((storage) => storage.getItem(MUTED)) === "true");
  onClick("mute", () => setMuted(element("mute").getAttribute("aria-pressed") !== "true"));
  onClick("download", () => download(game.engine.replay()));
  onClick("fullscreen", () => setFullscreen(!document.fullscreenElement));
  onClick("help", () => {
    game.interrupt();
    element("about").showModal();
  });
  element("close").addEventListener("click", () => element("about").close());
  for (const id of ["mute", "fullscreen", "help"]) element(id).disabled = false;

  element("fullscreen").hidden = !document.fullscreenEnabled;
  element("fullscreen").setAttribute("aria-pressed", false);
  document.addEventListener("fullscreenchange", () => {
    const isOn = Boolean(document.fullscreenElement);
    element("fullscreen").setAttribute("aria-pressed", isOn);
    game.send("fullscreen", isOn);
    if (!isOn) game.interrupt(); // the browser keeps the Escape that was meant to pause
  });
}

export function setFullscreen(isWanted) {
  // A browser refuses without a recent press. The button still shows the truth.
  if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

export function showStatus({ mode, hasReplay, showsCursor, keys }) {
  document.body.dataset.mode = mode;
  element("download").disabled = !hasReplay;
  element("screen").style.cursor = showsCursor ? "" : "none";
  for (const list of document.querySelectorAll("[data-keys]")) {
    const captions = list.dataset.keys
      .split(" ")
      .flatMap((control) => captionsOf(keys[control], "first" in list.dataset));
    list.replaceChildren(...captions.map(keyCap));
  }
}

function captionsOf(keys, onlyFirst) {
  return Object.values(keys ?? {}).slice(0, onlyFirst ? 1 : undefined);
}

function keyCap(caption) {
  return Object.assign(document.createElement("kbd"), { textContent: caption });
}

function download(replay) {
  if (!replay) return;
  const url = URL.createObjectURL(new Blob([replay.bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href: url, download: replay.name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // a frame or a private window may have none
  }
}
