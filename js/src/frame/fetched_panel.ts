/** A panel whose content is fetched from Python, and again whenever it may be out of date. */

import type { Connection } from "../host/connection";
import type { Panels } from "./panels";

export class FetchedPanel {
  /** Whether the person is waiting for the panel to open. */
  #isWanted = false;
  #version = "";
  #fetchedFor = "";
  #lastRequest = 0;
  #value = "";

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
    private readonly action: string,
    private readonly opener: HTMLElement,
  ) {}

  /** Fetches the content because the person asked for it. */
  request(value = ""): void {
    this.#isWanted = true;
    this.#value = value;
    this.#fetchedFor = this.#version;
    this.connection.send(this.action, value);
  }

  /** Fetches again if the panel is open and `version` has changed, one request at a time. */
  refreshIfChanged(...version: unknown[]): void {
    this.#version = JSON.stringify(version);
    const isStale = this.#version !== this.#fetchedFor;
    if (isStale && this.connection.hasAnswered(this.#lastRequest)) this.refresh();
  }

  /** Fetches again if the panel is open, without opening it or taking the focus. */
  refresh(): void {
    if (this.panels.isOpenBy(this.opener)) {
      this.#fetchedFor = this.#version;
      this.#lastRequest = this.connection.notify(this.action, this.#value);
    }
  }

  /** Call this on a reply. If the person asked for it, opens the panel and returns true. */
  present(title: string, ...content: HTMLElement[]): boolean {
    const wasWanted = this.#isWanted;
    this.#isWanted = false;
    if (wasWanted && !this.panels.isOpenBy(this.opener)) {
      this.panels.open(title, this.opener, ...content);
    }
    return wasWanted;
  }
}
