/**
 * What a notebook's kernel imports in place of Pyodide's own loader. It runs in the kernel's worker.
 *
 * Pyodide only logs a failed download, and then waits for ever or starts without the package. Here
 * that becomes an error of the worker, which notebook_start.ts hears.
 */

import { protectOlderIPads } from "./ipads";

export async function loadPyodide({ loaderURL, ...options }: { loaderURL: string }) {
  const realFetch = fetch;
  globalThis.fetch = (...request) => {
    const answer = realFetch(...request);
    answer.then(arrivesWhole).catch(reportError);
    return answer;
  };
  protectOlderIPads();
  const pyodide = await import(loaderURL);
  return pyodide.loadPyodide({ ...options, indexURL: new URL(".", loaderURL).href });
}

async function arrivesWhole(response: Response): Promise<void> {
  if (!response.ok) throw new Error(`${response.url} gave error ${response.status}`);
  await response.clone().body?.pipeTo(new WritableStream());
}
