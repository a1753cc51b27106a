/** Light or dark: as chosen, or else as the host is, or else as the system is. */

import { setAttributes } from "../dom";

/** Keeps `data-theme` in step. Returns a function to call when `chosen()` has changed. */
export function followTheme(root: HTMLElement, chosen: () => unknown, signal: AbortSignal) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    const isDark = chosen() === "auto" ? (hostIsDark() ?? system.matches) : chosen() === "dark";
    setAttributes(root, { "data-theme": isDark ? "dark" : "light" });
  };
  const observer = new MutationObserver(paint);
  for (const node of [document.body, document.documentElement]) {
    observer.observe(node, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  system.addEventListener("change", paint, { signal });
  paint();
  return paint;
}

/** The host's own theme, which the system's preference does not follow. */
function hostIsDark(): boolean | undefined {
  const { dataset, classList } = document.body;
  const colab = document.documentElement.getAttribute("theme");
  if (dataset.jpThemeLight) return dataset.jpThemeLight === "false";
  if (dataset.vscodeThemeKind) return !dataset.vscodeThemeKind.endsWith("light");
  if (colab === "dark" || classList.contains("dark")) return true;
  if (colab === "light" || classList.contains("light")) return false;
  return undefined;
}
