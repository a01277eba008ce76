// Compiling is most of the wait for Python, unless the export could do it (export/bytecode.py).
// So on a first visit a worker shares that work, and IndexedDB keeps the result for the next.
// Any of this may fail: Python compiles whatever it does not find.
import { top, unpack } from "./engine_files.js";

// IDBFS names its database after the folder.
export const BYTECODE = `/ecsarcade-bytecode-${encodeURIComponent(top.pathname)}`;
const VERSION = `${BYTECODE}/version`;
const PATIENCE = 2000; // milliseconds; about what it takes to do without the worker

// True if what was kept is of this version.
export async function restoreBytecode(FS, version) {
  FS.mkdir(BYTECODE);
  FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
  await sync(FS, true);
  return FS.analyzePath(VERSION).exists && FS.readFile(VERSION, { encoding: "utf8" }) === version;
}

export function keepBytecode(FS, version) {
  FS.writeFile(VERSION, version);
  return sync(FS, false);
}

function sync(FS, isLoading) {
  return new Promise((resolve) => FS.syncfs(isLoading, resolve)).catch(() => {});
}

// The page's end of engine_compiler.js. Make it early: a worker cannot start while Python does.
export class Compiler {
  #worker;
  #answer;

  constructor() {
    try {
      this.#worker = new Worker(new URL("engine_compiler.js", import.meta.url), { type: "module" });
      this.#answer = this.#listen();
    } catch {} // as in a sandboxed frame
  }

  async start(job) {
    if (!(await this.#heard()) || navigator.hardwareConcurrency < 2) return this.stop();
    this.#answer = this.#listen();
    this.#worker.postMessage(job);
  }

  async collect(FS) {
    const files = await this.#heard();
    if (Array.isArray(files)) unpack(FS, { files, time: Date.now() / 1000 });
    this.stop();
  }

  stop() {
    this.#worker?.terminate();
    this.#answer = null;
  }

  #listen() {
    return new Promise((resolve) => {
      this.#worker.onmessage = (event) => resolve(event.data);
      this.#worker.onerror = () => resolve(null);
    });
  }

  #heard() {
    return Promise.race([this.#answer, new Promise((resolve) => setTimeout(resolve, PATIENCE))]);
  }
}
