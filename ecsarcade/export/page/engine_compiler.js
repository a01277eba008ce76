// A worker that compiles the engine while the page's own Python starts.
import { loadPyodideFrom, unpack } from "./engine_files.js";

// Python runs sitecustomize before Pyodide's own start, which is slow and so is never reached.
const script = (paths) => `
import gc, os, sys
from importlib.machinery import SourceFileLoader
from importlib.util import cache_from_source
gc.disable()
sys.dont_write_bytecode = False
for path in ${JSON.stringify(paths)}:
    SourceFileLoader("any", path).get_code("any")
    print(cache_from_source(path), flush=True)
os._exit(0)
`;

onmessage = async ({ data: { game, wasm, env, sources } }) => {
  const [library, engine] = sources;
  const paths = engine.files.map(([path]) => path).filter((path) => path.endsWith(".py"));
  // All that Pyodide would fetch, the page has handed over.
  self.fetch = async () => new Response();
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module: wasm,
    instance: await WebAssembly.instantiate(wasm, imports),
  });
  let files;
  const compiled = [];
  await loadPyodideFrom(game, {
    env,
    fsInit(FS) {
      files = FS;
      FS.mkdir(env.PYTHONPYCACHEPREFIX);
      unpack(FS, library);
      unpack(FS, engine);
      FS.writeFile(`${game.library}/sitecustomize.py`, script(paths));
    },
    stdout: (path) => compiled.push([path, files.readFile(path)]),
  }).catch(() => {});
  postMessage(compiled);
};
postMessage("ready");
