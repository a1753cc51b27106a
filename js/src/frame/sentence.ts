/** The sentence under the table, which screen readers announce, and the notice about files. */

import { element, onChange, setAttributes, setText } from "../dom";
import { _ } from "../language";
import type { Snapshot } from "../snapshot";
import { withCardNames } from "../table/cards";

const aboutSilence = () =>
  _(
    "The kernel is busy or gone. Play goes on when it answers; if it does not, run the cell again or reload the page.",
  );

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

  paint(snapshot: Snapshot, isKernelSilent = false): void {
    const { id, text, tone } = snapshot.message;
    this.#paintMessage(isKernelSilent ? [0, aboutSilence()] : [id, text]);
    setAttributes(this.#message, { "data-tone": isKernelSilent ? "bad" : tone });
    setText(this.notice, snapshot.notice ?? "");
  }

  /** Scrolls the page, if need be, so that the message is on screen. */
  reveal(): void {
    this.#message.scrollIntoView({ block: "nearest" });
  }

  readonly showTip = onChange((text: string) => {
    this.#tip.replaceChildren(...withCardNames(text && ` ${text}`));
  });

  // A repeated refusal has a new id, so it is drawn again, and so announced again.
  readonly #paintMessage = onChange(([, text]: [number, string]) => {
    this.#message.replaceChildren(...withCardNames(text));
  });
}
