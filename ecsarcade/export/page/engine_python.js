// Starts Pyodide from the site's own files, with the engine and its packages.
import { FOLDER, keepBytecode, restoreBytecode } from "./engine_bytecode.js";
import { counted, downloadArchive, Failure, top } from "./engine_files.js";

export async function startPython(game, progress) {
  const [library, packages, engine] = game.archives.map((file) => downloadArchive(file, progress));
  const fetching = Promise.all([library, packages, engine]);
  const [pyodide] = await Promise.all([startPyodide(game, progress, library), fetching]);
  performance.mark("pyodide");
  await progress.step();
  unpack(pyodide.FS, await packages);
  unpack(pyodide.FS, await engine);
  performance.mark("unpacked");
  return {
    write: (path, bytes) => pyodide.FS.writeFile(path, bytes, { canOwn: true }),
    async importHost() {
      for (const names of ["numpy", "pygame, pymunk, yaml", "ecsarcade"]) {
        pyodide.runPython(`import ${names}`);
        performance.mark(names);
        await progress.step();
      }
      const { PageHost } = pyodide.pyimport("ecsarcade.frontend.browser.host");
      const { fetch } = pyodide.pyimport("ecsarcade.frontend.browser.transport");
      performance.mark("host");
      window.pyodide = pyodide;
      return { PageHost, transport: fetch };
    },
    settle() {
      performance.mark("frame");
      pyodide.runPython("import gc; gc.freeze(); gc.enable(); gc.set_threshold(2_000, 10, 5)");
      setTimeout(keepBytecode, 1000, pyodide.FS);
    },
  };
}

async function startPyodide(game, progress, library) {
  const folder = new URL(game.runtime, top).href;
  const { promise: failing, reject } = Promise.withResolvers();
  watchWasm(game.wasm, progress, reject);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${folder}pyodide.js`),
    import(`${folder}pyodide.asm.js`),
  ]);
  const loading = loadPyodide({
    indexURL: folder,
    packageBaseUrl: folder,
    stdLibURL: `${folder}empty.zip`,
    lockFileContents: game.lock,
    createPyodideModule,
    env: {
      ECSARCADE_HOME: "/data",
      PYGAME_HIDE_SUPPORT_PROMPT: "1",
      PYTHONPATH: game.library,
      PYTHONPYCACHEPREFIX: FOLDER,
    },
    fsInit: async (FS) => {
      await restoreBytecode(FS);
      unpack(FS, await library);
    },
  });
  return Promise.race([loading, failing]);
}

// Pyodide fetches its WebAssembly itself. It tells no progress, waits for ever if that fails, and
// needs a header that not every host sends.
function watchWasm(file, progress, fail) {
  const instantiate = WebAssembly.instantiateStreaming;
  const headers = { "Content-Type": "application/wasm" };
  progress.expect(file.size);
  WebAssembly.instantiateStreaming = async (responding, imports) => {
    WebAssembly.instantiateStreaming = instantiate;
    const counting = counted(responding.then((response) => response.clone()), file, progress);
    counting.catch(fail);
    try {
      const response = await responding;
      const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
      return await instantiate(isLabelled ? response : new Response(response.body, { headers }), imports);
    } catch (error) {
      await counting;
      fail(Failure.of(error, "This browser cannot run the game. Try a newer one."));
      throw error;
    }
  };
}

function unpack(FS, { files, time }) {
  const folders = new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))));
  for (const folder of folders) FS.mkdirTree(folder);
  for (const [path, bytes] of files) {
    FS.writeFile(path, bytes, { canOwn: true });
    FS.utime(path, time * 1000, time * 1000);
  }
}
