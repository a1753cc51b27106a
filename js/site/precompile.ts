/**
 * Runs a Python file in Pyodide, with the current folder as /work. It is a step of the build, and
 * not part of the site: node precompile.js PYODIDE_URL precompile.py
 */

declare const process: { argv: string[]; cwd(): string; exit(code: number): never };

const [pyodideUrl = "", script] = process.argv.slice(2);
const { loadPyodide } = await import(pyodideUrl);
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/work", process.cwd());
try {
  pyodide.runPython(pyodide.FS.readFile(`/work/${script}`, { encoding: "utf8" }));
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
// The tables that were opened have left timers behind.
process.exit(0);

export {};
