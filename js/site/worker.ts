/**
 * Runs the game's Python for the front page, in Pyodide alone. JupyterLite's application and
 * kernel would take several times as long to start, and playing needs neither.
 */

import { reasonFor } from "./dom";
import { JOURNAL, JournalMirror } from "./journal_mirror";
import { SITE } from "./jupyterlite";
import { loadPython } from "./load_python";
import type { Downloads, FromWorker, ToWorker } from "./messages";

const tellPage = (message: FromWorker) => postMessage(message);

async function start(downloads: Downloads) {
  const pyodide = await loadPython(downloads, SITE, tellPage);
  const mirror = new JournalMirror(pyodide.FS, (isKept) => tellPage({ type: "stored", isKept }));
  let outbox = Promise.resolve();
  /** A move is stored before the page is told of it, since the page can be closed at any moment. */
  const send = (json: string) => {
    outbox = outbox.then(async () => {
      host.save();
      await mirror.store();
      postMessage(JSON.parse(json));
    });
  };
  const host = pyodide.pyimport("table_host").TableHost(JOURNAL, send);
  return { host, mirror };
}

let python: Awaited<ReturnType<typeof start>> | undefined;

async function handle(message: ToWorker): Promise<void> {
  if (message.type === "start") python = await start(message.downloads);
  if (!python) return;
  if (message.type === "open") {
    await python.mirror.merge();
    python.host.open(message.name, message.visit, message.link);
  } else if (message.type === "language") {
    python.host.use_language(message.code, message.compiled);
  } else if (message.type === "widget") {
    python.host.receive(JSON.stringify(message.data), message.visit);
  }
}

// One at a time, so that a message waits for Python to start and for those before it.
let queue = Promise.resolve();
addEventListener("message", ({ data }) => {
  queue = queue
    .then(() => handle(data))
    .catch((error) => {
      console.error(error);
      // The last line of a Python traceback names the error.
      const detail = reasonFor(error).trim().split("\n").at(-1) ?? "";
      tellPage({
        type: "failed",
        cause: typeof error?.cause === "string" ? error.cause : "other",
        detail,
      });
    });
});
