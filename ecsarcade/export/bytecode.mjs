// node bytecode.mjs RUNTIME FOLDER PROGRAM: runs Python under Pyodide, with FOLDER at /site.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, root, program] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  // The same bytes every time, and without the column numbers that only a traceback uses.
  const env = { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
  const pyodide = await loadPyodide({ indexURL: runtime, env });
  pyodide.FS.mkdir("/site");
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, "/site");
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message); // node would print all of Pyodide's one line of source
  process.exitCode = 1;
}
