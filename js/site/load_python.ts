/** Downloads Pyodide and the game's packages side by side, with progress, and starts Python. */

import { protectOlderIPads } from "./ipads";
import type { Download, Downloads, FromWorker } from "./messages";

/** An error's `cause` is one of those of `Failure`, if it is known. */
export async function loadPython(
  downloads: Downloads,
  site: URL,
  report: (message: FromWorker) => void,
) {
  const files = [downloads.interpreter, downloads.standardLibrary, downloads.packages];
  const total = files.reduce((sum, file) => sum + file.size, 0);
  let received = 0;

  async function download({ url, isGzipped }: Download): Promise<ArrayBuffer> {
    const { ok, body, status } = await fetch(new URL(url, site));
    if (!ok || !body) throw new Error(`${url} gave error ${status}`, { cause: "missing" });
    const counter = new TransformStream({
      transform(chunk, stream) {
        received += chunk.length;
        report({ type: "downloading", share: Math.min(received / total, 1) });
        stream.enqueue(chunk);
      },
    });
    const counted = body.pipeThrough(counter);
    const plain = isGzipped ? counted.pipeThrough(new DecompressionStream("gzip")) : counted;
    return new Response(plain).arrayBuffer();
  }

  protectOlderIPads();
  const loader = new URL(downloads.pyodide, site).href;
  const indexURL = new URL(".", loader).href;
  const [interpreter, standardLibrary, packages, { loadPyodide }, lockFile] = await Promise.all([
    download(downloads.interpreter),
    download(downloads.standardLibrary),
    download(downloads.packages),
    import(loader),
    fetch(`${indexURL}pyodide-lock.json`).then((response) => response.json()),
    import(loader.replace(/\.m?js$/, ".asm$&")),
  ]).catch((error) => {
    throw new Error(error.message, { cause: error.cause === "missing" ? "missing" : "download" });
  });

  report({ type: "starting" });
  // Pyodide would only log this failure, and then wait for ever.
  if (!WebAssembly.validate(interpreter)) throw new Error("", { cause: "browser" });
  answerFetch(`${indexURL}pyodide.asm.wasm`, new Blob([interpreter], { type: "application/wasm" }));
  const stdLibURL = URL.createObjectURL(new Blob([standardLibrary]));
  const pyodide = await loadPyodide({ indexURL, stdLibURL, lockFileContents: lockFile });
  URL.revokeObjectURL(stdLibURL);
  pyodide.unpackArchive(packages, "zip", { extractDir: pyodide.runPython(SITE_PACKAGES) });
  return pyodide;
}

const SITE_PACKAGES = "import site; site.getsitepackages()[0]";

/**
 * Has the next fetch of an address answered with a file that is already here. Pyodide has no
 * option for being given its interpreter.
 */
function answerFetch(url: string, file: Blob): void {
  const realFetch = fetch;
  globalThis.fetch = async (asked, options) => {
    if (String(asked) !== url) return realFetch(asked, options);
    globalThis.fetch = realFetch;
    return new Response(file);
  };
}
