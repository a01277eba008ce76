// Fetches the site's files, and counts their bytes for the loading bar.

export const top = new URL("../", import.meta.url);

const DOWNLOAD_SHARE = 0.6; // of the bar; the rest is for the steps of starting
const STEPS = 5;

// `message` is for the visitor, and `detail` for whoever they ask for help.
export class Failure extends Error {
  constructor(message, detail = "") {
    super(message);
    this.detail = detail;
  }

  static of(error, message) {
    return error instanceof Failure ? error : new Failure(message, String(error.message ?? error));
  }
}

export class Progress {
  #report;
  #expected = 0;
  #received = 0;
  #steps = 0;

  constructor(report) {
    this.#report = report;
  }

  expect(bytes) {
    this.#expected += bytes;
  }

  receive(bytes) {
    this.#received += bytes;
    const downloaded = Math.min(1, this.#received / this.#expected);
    this.#report(DOWNLOAD_SHARE * downloaded + ((1 - DOWNLOAD_SHARE) * this.#steps) / (STEPS + 1));
  }

  // The browser's profiler shows the name. Waiting for this lets it paint.
  done(name) {
    performance.mark(name);
    this.#steps++;
    this.receive(0);
    return new Promise((resolve) => setTimeout(resolve));
  }
}

// A `file` is {path, size}, as export/site.py lists it.
export async function download(file, progress) {
  progress.expect(file.size);
  return counted(fetch(new URL(file.path, top)), file, progress);
}

export async function counted(responding, file, progress) {
  try {
    const response = await responding;
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const bytes = new Uint8Array(file.size);
    const reader = response.body.getReader();
    let length = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      bytes.set(part.value, length);
      length += part.value.length;
      progress.receive(part.value.length);
    }
    if (length < file.size) throw new Error("it is cut short");
    return bytes;
  } catch (error) {
    const message = "A part of the game could not be loaded. Check the connection, and reload.";
    throw new Failure(message, `${file.path}: ${error.message}`);
  }
}

// An archive from export/archives.py. Its files are [path, bytes].
export async function downloadArchive(file, progress) {
  const packed = new Blob([await download(file, progress)]).stream();
  const unpacking = packed.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(unpacking).arrayBuffer());
  let end = bytes.indexOf(10) + 1;
  const { sizes, time } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, end)));
  const cut = ([path, size]) => [path, bytes.subarray(end, (end += size))];
  return { files: Object.entries(sizes).map(cut), time };
}

// Every other file has its hash in its name, but the page itself may come from a cache.
export async function reloadIfOutdated(game) {
  if (performance.getEntriesByType("navigation")[0]?.type === "reload") return;
  const site = await fetch(new URL(game.manifest, top), { cache: "no-store" })
    .then((response) => response.json())
    .catch(() => null);
  if (site?.version && site.version !== game.version) {
    location.reload();
    await new Promise(() => {});
  }
}

export function unpack(FS, { files, time }) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) {
    FS.writeFile(path, bytes, { canOwn: true });
    FS.utime(path, time * 1000, time * 1000);
  }
}

// With no library and no packages: `options.fsInit` must unpack them.
export async function loadPyodideFrom(game, options) {
  const folder = new URL(game.runtime, top).href;
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  return loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    stdLibURL: `${folder}empty.zip`,
    lockFileContents: game.lock,
    createPyodideModule,
    ...options,
  });
}
