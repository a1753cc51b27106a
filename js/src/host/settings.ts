/** The synced traits other than the snapshot: the settings, and the theme. */

import { element, setAttributes } from "../dom";
import type { Model } from "../snapshot";
import { followTheme } from "./theme";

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
  const paintTheme = followTheme(root, () => model.get("theme") ?? "auto", signal);
  const paintSuits = () => {
    setAttributes(root, { "data-four-color": model.get("four_color") === true });
  };
  listen(model, "change:theme", paintTheme, signal);
  listen(model, "change:four_color", paintSuits, signal);
  paintSuits();
}
