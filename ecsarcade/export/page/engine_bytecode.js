// Compiling is most of the wait for Python, and only this Python can make its bytecode. So on a
// first visit a worker shares that work, and IndexedDB keeps the result for the next.
// Any of this may fail: Python compiles whatever it does not find.
import { top } from "./engine_files.js";

// IDBFS names its database after the folder.
export const BYTECODE = `/ecsarcade-bytecode-${encodeURIComponent(top.pathname)}`;
const VERSION = `${BYTECODE}/version`;

export class Bytecode {
  #FS;
  #version;
  #worker = null;

  constructor(FS, version) {
    this.#FS = FS;
    this.#version = version;
    FS.mkdir(BYTECODE);
    FS.mount(FS.filesystems.IDBFS, {}, BYTECODE);
  }

  // True if it is that of this version.
  async restore() {
    await this.#sync(true);
    const FS = this.#FS;
    return FS.analyzePath(VERSION).exists && FS.readFile(VERSION, { encoding: "utf8" }) === this.#version;
  }

  // `job` is what engine_compiler.js takes.
  compileAside(job) {
    if (navigator.hardwareConcurrency < 2) return;
    this.#worker = new Worker(new URL("engine_compiler.js", import.meta.url), { type: "module" });
    this.#worker.onerror = (event) => event.preventDefault();
    this.#worker.onmessage = ({ data: [path, bytes] }) => {
      this.#FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      this.#FS.writeFile(path, bytes, { canOwn: true });
    };
    this.#worker.postMessage(job);
  }

  stopCompiling() {
    this.#worker?.terminate();
  }

  keep() {
    this.#FS.writeFile(VERSION, this.#version);
    return this.#sync(false);
  }

  #sync(isLoading) {
    return new Promise((resolve) => this.#FS.syncfs(isLoading, resolve)).catch(() => {});
  }
}
