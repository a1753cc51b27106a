/** What is said under the table, and to a screen reader. */

import { element, onChange, setAttributes, setText } from "../dom";
import type { Snapshot } from "../snapshot";
import { withCardNames } from "../table/cards";

const SILENT_KERNEL =
  "The kernel is busy or gone. Play goes on when it answers; if it does not, run the cell again.";

export class Sentence {
  readonly #message = element("span", "o-message");
  readonly #tip = element("span", "o-tip");
  // Not atomic, so that a tip does not have the message read out again.
  readonly el = element(
    "p",
    "o-sentence",
    { role: "status", "aria-atomic": "false" },
    this.#message,
    this.#tip,
  );
  readonly notice = element("p", "o-notice", { role: "alert" });

  /** It keeps the greatest height that it has needed, so that what is below does not bob. */
  constructor(signal: AbortSignal) {
    let width = 0;
    const observer = new ResizeObserver(() => {
      const { offsetWidth, offsetHeight, style } = this.el;
      // Not at once: a change of size from inside an observer is reported as an error.
      const height = offsetWidth === width ? `${offsetHeight}px` : "";
      requestAnimationFrame(() => style.setProperty("min-height", height));
      width = offsetWidth;
    });
    observer.observe(this.el);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  paint(snapshot: Snapshot, isKernelSilent: boolean): void {
    const { id, text, tone } = snapshot.message;
    this.#paintMessage(isKernelSilent ? [0, SILENT_KERNEL] : [id, text]);
    setAttributes(this.#message, { "data-tone": isKernelSilent ? "bad" : tone });
    setText(this.notice, snapshot.notice ?? "");
  }

  readonly showTip = onChange((text: string) => {
    this.#tip.replaceChildren(...withCardNames(text && ` ${text}`));
  });

  // The id has a repeated refusal drawn, and so heard, again.
  readonly #paintMessage = onChange(([, text]: [number, string]) => {
    this.#message.replaceChildren(...withCardNames(text));
  });
}
