/** A panel whose content is fetched from Python, and again whenever it may be out of date. */

import type { Connection } from "../host/connection";
import type { Panels } from "./panels";

export class FetchedPanel {
  /** Whether the person is waiting for the panel to open. */
  #isWanted = false;
  #version = "";
  #fetchedFor = "";
  #lastRequest = 0;
  /** The button that was pressed, and what it asked Python for. */
  #asked: { opener: HTMLElement; action: string; value: string } | undefined;

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
  ) {}

  /** Fetches the content because the person asked for it. */
  request(opener: HTMLElement, action: string, value = ""): void {
    this.#isWanted = true;
    this.#asked = { opener, action, value };
    this.#fetchedFor = this.#version;
    this.connection.send(action, value);
  }

  /** Fetches again if the panel is open and `version` has changed, one request at a time. */
  refreshIfChanged(...version: unknown[]): void {
    this.#version = JSON.stringify(version);
    const isStale = this.#version !== this.#fetchedFor;
    if (isStale && this.connection.hasAnswered(this.#lastRequest)) this.refresh();
  }

  /** Fetches again if the panel is open, without opening it or taking the focus. */
  refresh(): void {
    if (this.#asked && this.panels.isOpenBy(this.#asked.opener)) {
      this.#fetchedFor = this.#version;
      this.#lastRequest = this.connection.notify(this.#asked.action, this.#asked.value);
    }
  }

  /** Call this on a reply. If the person asked for it, opens the panel and returns true. */
  present(title: string, ...content: HTMLElement[]): boolean {
    if (!this.#asked || !this.#isWanted) return false;
    this.#isWanted = false;
    const { opener } = this.#asked;
    if (!this.panels.isOpenBy(opener)) this.panels.open(title, opener, ...content);
    return true;
  }
}
