// Scores, settings and saved variables. localStorage has them at once, so no reload is too soon,
// and other tabs see them. frontend/browser/storage.py is the other half.
import { top } from "./engine_files.js";

// Sites under one host share its storage.
export const prefix = `ecsarcade:${top.pathname}:`;

export function openStore() {
  try {
    return lastingStore(localStorage);
  } catch {
    return passingStore(); // as in another site's frame, where third-party storage is blocked
  }
}

function lastingStore(storage) {
  storage.getItem(prefix); // throws if it is denied
  return {
    lasts: true,
    read: (name) => storage.getItem(prefix + name) ?? undefined,
    remove: (name) => storage.removeItem(prefix + name),
    write(name, text) {
      try {
        storage.setItem(prefix + name, text);
        return true;
      } catch {
        return false;
      }
    },
  };
}

function passingStore() {
  const texts = new Map();
  return {
    lasts: false,
    read: (name) => texts.get(name),
    remove: (name) => texts.delete(name),
    write: (name, text) => Boolean(texts.set(name, text)),
  };
}
