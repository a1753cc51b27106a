/** The area under the table that shows one panel at a time, such as Rules or My games. */

import { bar, button, element, focused, isShown, setAttributes } from "../dom";
import { _ } from "../language";

export class Panels {
  readonly el = element("div", "o-panel", { hidden: true, role: "group", tabindex: -1 });
  #opener: HTMLElement | undefined;

  /** `fallback` takes the focus from a closing panel whose own button is out of sight. */
  constructor(private readonly fallback: HTMLElement) {}

  /** A button that opens and closes a panel. */
  toggleFor(title: string, content: () => HTMLElement): HTMLButtonElement {
    const onPress = () =>
      this.isOpenBy(toggle) ? this.close() : this.open(title, toggle, content());
    const toggle: HTMLButtonElement = button(title, onPress, { "aria-expanded": "false" });
    return toggle;
  }

  isOpenBy(opener: HTMLElement): boolean {
    return this.#opener === opener;
  }

  open(title: string, opener: HTMLElement, ...content: HTMLElement[]): void {
    this.close();
    this.#opener = opener;
    if (opener.hasAttribute("aria-expanded")) opener.setAttribute("aria-expanded", "true");
    const closer = button(_("Close"), () => this.close());
    this.el.replaceChildren(bar("", element("p", "o-title", {}, title), closer), ...content);
    setAttributes(this.el, { hidden: false, "aria-label": title });
    this.el.focus({ preventScroll: true });
    this.el.scrollIntoView({ block: "nearest" });
  }

  /** Returns whether a panel was open. */
  close(): boolean {
    const opener = this.#opener;
    if (!opener) return false;
    if (this.el.contains(focused(this.el))) (isShown(opener) ? opener : this.fallback).focus();
    if (opener.hasAttribute("aria-expanded")) opener.setAttribute("aria-expanded", "false");
    this.el.hidden = true;
    this.#opener = undefined;
    return true;
  }
}
