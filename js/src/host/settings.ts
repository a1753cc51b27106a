/** The synced traits other than the snapshot: the settings, and the theme. */

import { element, setAttributes } from "../dom";
import type { Model } from "../snapshot";

/** Listens to the model until the client is removed. */
export function listen(
  model: Model,
  event: string,
  callback: (message: unknown) => void,
  signal: AbortSignal,
): void {
  model.on(event, callback);
  signal.addEventListener("abort", () => model.off(event, callback));
}

/** A checkbox that stays in step with a boolean trait. */
export function checkbox(model: Model, trait: string, label: string, signal: AbortSignal): Node {
  const box = element("input", "", { type: "checkbox" });
  const paint = () => {
    box.checked = model.get(trait) === true;
  };
  box.onchange = () => {
    model.set(trait, box.checked);
    model.save_changes();
  };
  listen(model, `change:${trait}`, paint, signal);
  paint();
  return element("label", "", {}, box, label);
}

/** Keeps the root's attributes in step with the theme and the colours of the suits. */
export function followAppearance(root: HTMLElement, model: Model, signal: AbortSignal): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const paint = () => {
    const theme = model.get("theme") ?? "auto";
    const isDark = theme === "auto" ? (hostIsDark() ?? system.matches) : theme === "dark";
    setAttributes(root, {
      "data-theme": isDark ? "dark" : "light",
      "data-four-color": model.get("four_color") === true,
    });
  };
  const observer = new MutationObserver(paint);
  for (const node of [document.body, document.documentElement]) {
    observer.observe(node, { attributes: true });
  }
  signal.addEventListener("abort", () => observer.disconnect());
  system.addEventListener("change", paint, { signal });
  listen(model, "change:theme", paint, signal);
  listen(model, "change:four_color", paint, signal);
  paint();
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
