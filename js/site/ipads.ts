/**
 * Call this in a worker, before Pyodide loads there.
 *
 * Pyodide keeps clear of wasm-gc on an iPad, because iPadOS 18 crashes on it. An iPad calls itself a
 * Mac, so Pyodide looks for a touch screen, which no worker can see. Only stack switching needs
 * wasm-gc, so a browser that has none loses nothing by being taken for an iPad.
 */
export function protectOlderIPads(): void {
  if ("Suspending" in WebAssembly) return;
  Object.defineProperty(navigator, "maxTouchPoints", { value: 5, configurable: true });
}
