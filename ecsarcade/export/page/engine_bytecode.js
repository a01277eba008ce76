// Keeps Python's bytecode in IndexedDB, since compiling is most of a first visit's wait.
// Any of this may fail: the next visit is then only as slow as the first.
import { top } from "./engine_files.js";

// IDBFS names its database after the folder.
export const FOLDER = `/ecsarcade-bytecode-${encodeURIComponent(top.pathname)}`;

export async function restoreBytecode(FS) {
  FS.mkdir(FOLDER);
  FS.mount(FS.filesystems.IDBFS, {}, FOLDER);
  await new Promise((resolve) => FS.syncfs(true, resolve)).catch(() => {});
}

export async function keepBytecode(FS) {
  await new Promise((resolve) => FS.syncfs(false, resolve)).catch(() => {});
}
