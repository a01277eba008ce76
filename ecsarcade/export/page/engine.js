// The engine in a page: starts it, hands it input, and puts its frames on a canvas.
// frontend/browser/host.py is the other half.
import { download, Failure, Progress, reloadIfOutdated, top } from "./engine_files.js";
import { startPython } from "./engine_python.js";
import { openStore } from "./engine_storage.js";

const GAME = "/game.zip";
const REPLAY = "/watched.replay";

export async function start({ game, canvas, speaker, onProgress, onFullscreen }) {
  const checking = reloadIfOutdated(game);
  try {
    const progress = new Progress(onProgress);
    const [python, packed, replay] = await Promise.all([
      startPython(game, progress),
      download(game.game, progress),
      watchedReplay(),
    ]);
    python.write(GAME, packed);
    const server = game.hasServer ? top.href : "";
    const host = python.PageHost(GAME, openStore(), speaker, onFullscreen, server, python.transport);
    await progress.done("game");
    if (replay) watch(python, host, replay);
    else host.play().destroy();
    const engine = new Engine(host, canvas, game.name);
    engine.frame(0, []);
    performance.mark("first frame");
    python.settle();
    onProgress(1);
    return engine;
  } catch (error) {
    await checking; // the files may be missing because the site has been replaced
    throw Failure.of(error, "The game could not be started.");
  }
}

async function watchedReplay() {
  const entry = new URLSearchParams(location.search).get("watch");
  if (entry === null) return null;
  const url = new URL(`api/entries/${encodeURIComponent(entry)}/replay`, top);
  const response = await fetch(url).catch(() => null);
  if (response?.ok) return new Uint8Array(await response.arrayBuffer());
  if (response?.status === 404) throw new Failure("This site has no such entry to watch.");
  throw new Failure("The replay could not be fetched. Try again in a moment.");
}

function watch(python, host, replay) {
  python.write(REPLAY, replay);
  try {
    host.watch(REPLAY);
  } catch (error) {
    throw Failure.of(error, "This entry cannot be played in this game.");
  }
}

class Engine {
  #host;
  #display;
  #context;
  #name;
  #image = null;
  #statusText = "";
  #status = null;
  #hasFailed = false;

  constructor(host, canvas, name) {
    this.#host = host;
    this.#display = host.display;
    this.#context = canvas.getContext("2d", { alpha: false });
    this.#name = name;
    addEventListener("pagehide", () => this.#hasFailed || host.leave());
  }

  frame(seconds, events) {
    try {
      const text = this.#host.frame(seconds, JSON.stringify(events));
      if (text !== this.#statusText) {
        this.#statusText = text;
        this.#status = { ...JSON.parse(text), keys: JSON.parse(this.#host.keys()) };
      }
      this.#paint(...this.#status.size);
      return this.#status;
    } catch (error) {
      this.#hasFailed = true;
      throw Failure.of(error, "The game has stopped on an error.");
    }
  }

  interrupt() {
    if (!this.#hasFailed) this.frame(0, [["interrupt"]]);
  }

  replay() {
    const replay = this.#host.replay();
    if (!replay) return null;
    const bytes = replay.toJs();
    replay.destroy();
    return { name: `${this.#name}.replay`, bytes };
  }

  #paint(width, height) {
    const canvas = this.#context.canvas;
    if (this.#image?.width !== width || this.#image.height !== height) {
      Object.assign(canvas, { width, height });
      this.#image = new ImageData(width, height);
    }
    const pixels = this.#display.pixels();
    const buffer = pixels.getBuffer("i32");
    copyAsRgba(buffer.data, new Int32Array(this.#image.data.buffer));
    buffer.release();
    pixels.destroy();
    this.#context.putImageData(this.#image, 0, 0);
  }
}

function copyAsRgba(source, target) {
  for (let index = 0, end = target.length; index < end; index++) {
    const pixel = source[index];
    target[index] = 0xff000000 | (pixel << 16) | (pixel & 0xff00) | ((pixel >> 16) & 0xff);
  }
}
