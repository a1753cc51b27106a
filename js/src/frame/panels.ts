/** What unfolds under the table: the rules, the keys, and the game as Python. */

import { element, focused, onChange, setAttributes } from "../dom";

export class Panels {
  readonly el = element("div", "o-panel", { hidden: true, role: "group", tabindex: -1 });
  private readonly rules = element("ol");
  private readonly keys = element("dl", "o-keys");
  readonly rulesButton = this.toggleFor("Rules", this.rules);
  readonly keysButton = this.toggleFor("Keys", this.keys);
  private opener: HTMLElement | undefined;

  readonly paintRules = onChange((rules: string[]) => {
    this.rules.replaceChildren(...rules.map((rule) => element("li", "", {}, rule)));
  });

  listKeys(list: [keys: string, effect: string][]): void {
    for (const [keys, effect] of list) {
      const caps = keys.split(" ").map((key) => element("kbd", "", {}, key));
      const entry = [element("dt", "", {}, ...caps), element("dd", "", {}, effect)];
      this.keys.append(element("div", "", {}, ...entry));
    }
  }

  toggleKeys(): void {
    this.keysButton.click();
  }

  /** The clipboard may be out of reach, as it is over plain HTTP, so the code is shown too. */
  async showCode(code: string, opener: HTMLElement): Promise<void> {
    const attributes = { readonly: true, rows: 6, "aria-label": "Python code" };
    const area = element("textarea", "o-field", attributes, code);
    const note = element("p", "", { "aria-live": "polite" });
    this.open("This game as Python", opener, note, area);
    try {
      await navigator.clipboard.writeText(code);
      note.append("Copied. Paste it into a cell to rebuild this game.");
    } catch {
      note.append("Copy this code into a cell to rebuild this game.");
      area.focus();
      area.select();
    }
  }

  /** Says whether a panel was open. */
  close(): boolean {
    const opener = this.opener;
    if (!opener) return false;
    if (this.el.contains(focused(this.el))) opener.focus();
    if (opener.hasAttribute("aria-expanded")) opener.setAttribute("aria-expanded", "false");
    this.el.hidden = true;
    this.opener = undefined;
    return true;
  }

  private toggleFor(title: string, content: HTMLElement): HTMLButtonElement {
    const button = element("button", "o-button", { "aria-expanded": "false" }, title);
    button.onclick = () => {
      if (this.opener === button) {
        this.close();
      } else {
        this.open(title, button, content);
        button.setAttribute("aria-expanded", "true");
        this.el.focus({ preventScroll: true });
      }
    };
    return button;
  }

  private open(title: string, opener: HTMLElement, ...content: HTMLElement[]): void {
    this.close();
    this.opener = opener;
    const closer = element("button", "o-button", {}, "Close");
    closer.onclick = () => this.close();
    const heading = element("div", "o-bar", {}, element("p", "o-title", {}, title), closer);
    this.el.replaceChildren(heading, ...content);
    setAttributes(this.el, { hidden: false, "aria-label": title });
    this.el.scrollIntoView({ block: "nearest" });
  }
}
