// Starts Pyodide from the site's own files, with the engine and its packages.
import { BYTECODE, Bytecode } from "./engine_bytecode.js";
import { counted, downloadArchive, Failure, loadPyodideFrom, unpack } from "./engine_files.js";

export async function startPython(game, progress) {
  const archives = game.archives.map((file) => downloadArchive(file, progress));
  const [library, engine, packages] = archives;
  const env = {
    ECSARCADE_HOME: "/data",
    PYGAME_HIDE_SUPPORT_PROMPT: "1",
    PYTHONPATH: game.library,
    PYTHONPYCACHEPREFIX: BYTECODE,
  };
  const wasm = watchWasm(game.wasm, progress);
  let bytecode;

  async function prepareFiles(FS) {
    bytecode = new Bytecode(FS, game.archives.map((file) => file.path).join());
    if (!(await bytecode.restore())) {
      const sources = [await library, await engine];
      bytecode.compileAside({ game, env, wasm: await wasm, sources });
      await progress.step(); // the worker starts only once this thread has been idle
    }
    unpack(FS, await library);
  }

  const [pyodide] = await Promise.all([loadPyodideFrom(game, { env, fsInit: prepareFiles }), wasm, ...archives]);
  performance.mark("pyodide");
  unpack(pyodide.FS, await packages);
  unpack(pyodide.FS, await engine);
  for (const names of ["numpy", "pygame, pymunk, yaml", "ecsarcade", "ecsarcade.frontend.browser.host"]) {
    await progress.step();
    pyodide.runPython(`import ${names}`);
    performance.mark(names);
  }
  bytecode.stopCompiling();
  window.pyodide = pyodide;
  return {
    PageHost: pyodide.pyimport("ecsarcade.frontend.browser.host").PageHost,
    transport: pyodide.pyimport("ecsarcade.frontend.browser.transport").fetch,
    write: (path, bytes) => pyodide.FS.writeFile(path, bytes, { canOwn: true }),
    settle() {
      performance.mark("frame");
      pyodide.runPython("import gc; gc.freeze(); gc.enable(); gc.set_threshold(2_000, 10, 5)");
      setTimeout(() => bytecode.keep(), 500);
    },
  };
}

// Pyodide fetches its WebAssembly itself. It tells no progress, waits for ever if that fails, and
// needs a header that not every host sends. This steps in once, and gives the compiled module.
function watchWasm(file, progress) {
  const instantiate = WebAssembly.instantiateStreaming;
  progress.expect(file.size);
  return new Promise((resolve, reject) => {
    WebAssembly.instantiateStreaming = async (responding, imports) => {
      WebAssembly.instantiateStreaming = instantiate;
      const counting = counted(responding.then((response) => response.clone()), file, progress);
      counting.catch(reject);
      try {
        const made = await instantiate(asWasm(await responding), imports);
        resolve(made.module);
        return made;
      } catch (error) {
        await counting;
        reject(Failure.of(error, "This browser cannot run the game. Try a newer one."));
        throw error;
      }
    };
  });
}

// Browsers keep the compiled code only of a response that is as they fetched it.
function asWasm(response) {
  const headers = { "Content-Type": "application/wasm" };
  const isLabelled = response.headers.get("Content-Type") === headers["Content-Type"];
  return isLabelled ? response : new Response(response.body, { headers });
}
