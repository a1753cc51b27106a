/** A panel whose content is asked of Python, and asked again whenever it may be out of date. */

import type { Connection } from "../host/connection";
import type { Panels } from "./panels";

export class FetchedPanel {
  /** Whether the person is waiting for the panel to open. */
  #isWanted = false;
  #subject = "";
  #fetchedFor = "";
  #lastRequest = 0;

  #value = "";

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
    private readonly action: string,
    private readonly opener: HTMLElement,
  ) {}

  request(value = ""): void {
    this.#isWanted = true;
    this.#value = value;
    this.#fetchedFor = this.#subject;
    this.connection.send(this.action, value);
  }

  /** `subject` changes whenever the content may have. One request at a time is enough. */
  refreshIfChanged(...subject: unknown[]): void {
    this.#subject = JSON.stringify(subject);
    const isStale = this.panels.isOpenBy(this.opener) && this.#subject !== this.#fetchedFor;
    if (isStale && this.connection.hasAnswered(this.#lastRequest)) {
      this.#fetchedFor = this.#subject;
      this.#lastRequest = this.connection.notify(this.action, this.#value);
    }
  }

  /** Call on a reply. Says whether the person asked for it, and if so has the panel open. */
  present(title: string, ...content: HTMLElement[]): boolean {
    const wasWanted = this.#isWanted;
    this.#isWanted = false;
    if (wasWanted && !this.panels.isOpenBy(this.opener)) {
      this.panels.open(title, this.opener, ...content);
    }
    return wasWanted;
  }
}
