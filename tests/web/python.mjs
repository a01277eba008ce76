// Runs a Python program under Pyodide: node python.mjs RUNTIME PROGRAM [FOLDER...]
// Each folder is seen at its own path, and can be imported from.
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, program, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: runtime });
for (const root of folders) {
  pyodide.FS.mkdirTree(root);
  pyodide.FS.mount(pyodide.FS.filesystems.NODEFS, { root }, root);
  pyodide.pyimport("sys").path.append(root);
}
try {
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message); // node would print all of Pyodide's one line of source
  process.exitCode = 1;
}
