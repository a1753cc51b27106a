/** The More menu, of controls that are seldom needed. It opens over the table, so nothing moves. */

import { button, element, focused, setAttributes } from "../dom";
import { _ } from "../language";

export class Menu {
  readonly button = button(_("More"), () => this.close() || this.#setOpen(true), {
    "aria-expanded": "false",
  });
  readonly #sheet = element("div", "o-menu", {
    hidden: true,
    role: "group",
    "aria-label": _("More controls"),
  });
  readonly el = element("div", "o-more", {}, this.button, this.#sheet);
  onClose = (): void => {};

  constructor(root: HTMLElement, signal: AbortSignal) {
    // What a button does is to be seen on the table, which the sheet partly covers.
    this.#sheet.onclick = ({ target }) => (target as Element).closest("button") && this.close();
    const closeIfOutside = (event: Event) => event.composedPath().includes(this.el) || this.close();
    // Safari gives the root, and not a clicked button, the focus.
    root.addEventListener("focusin", (event) => event.target === root || closeIfOutside(event));
    document.addEventListener("pointerdown", closeIfOutside, { signal, capture: true });
  }

  addGroup(...parts: (Node | string)[]): void {
    this.#sheet.append(element("div", "o-bar", {}, ...parts));
  }

  /** Returns whether it was open. */
  close(): boolean {
    if (this.#sheet.hidden) return false;
    if (this.#sheet.contains(focused(this.#sheet))) this.button.focus({ preventScroll: true });
    this.#setOpen(false);
    this.onClose();
    return true;
  }

  #setOpen(isOpen: boolean): void {
    setAttributes(this.#sheet, { hidden: !isOpen });
    setAttributes(this.button, { "aria-expanded": String(isOpen) });
  }
}
