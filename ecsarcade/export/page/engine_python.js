// Starts Pyodide from the site's own files, with the engine and its packages.
import { BYTECODE, Compiler, keepBytecode, restoreBytecode } from "./engine_bytecode.js";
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
  const version = game.archives.map((file) => file.path).join();
  const compiler = game.isCompiled ? null : new Compiler();

  async function addLibrary(FS) {
    if (await restoreBytecode(FS, version)) compiler?.stop();
    else await compiler?.start({ game, env, wasm: await wasm, sources: [await library, await engine] });
    unpack(FS, await library);
  }

  const loading = new Promise((resolve, reject) => {
    // After a failure this waits for ever, since Pyodide would go on without its files.
    const fsInit = (FS) => new Promise((done) => addLibrary(FS).then(done, reject));
    loadPyodideFrom(game, { env, fsInit }).then(resolve, reject);
  });
  const [pyodide] = await Promise.all([loading, wasm, ...archives]);
  await progress.done("pyodide");
  unpack(pyodide.FS, await packages);
  unpack(pyodide.FS, await engine);
  for (const names of ["numpy", "pygame, pymunk, yaml"]) {
    pyodide.runPython(`import ${names}`);
    await progress.done(names);
  }
  await compiler?.collect(pyodide.FS);
  pyodide.pyimport("ecsarcade.formats.pictures").take_headers(game.pictures);
  const { PageHost } = pyodide.pyimport("ecsarcade.frontend.browser.host");
  await progress.done("engine");
  return {
    PageHost,
    transport: pyodide.pyimport("ecsarcade.frontend.browser.transport").fetch,
    write: (path, bytes) => pyodide.FS.writeFile(path, bytes, { canOwn: true }),
    settle() {
      pyodide.runPython("import gc; gc.freeze(); gc.enable(); gc.set_threshold(2_000, 10, 5)");
      setTimeout(keepBytecode, 500, pyodide.FS, version);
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
