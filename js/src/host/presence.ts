/** Tells Python that this client exists and whether it is in sight, and polls for updates. */

import type { None } from "../snapshot";
import type { Connection } from "./connection";

const SEEN_INTERVAL_MS = 1000;
const FIRST_RETRY_MS = 3000;
const LONGEST_RETRY_MS = 60000;

export class Presence {
  #isOnScreen = true;
  #wasInSight = true;
  #owesReceipt = false;
  #receiptTimer = 0;
  #syncTimer = 0;
  #lastSync = 0;

  constructor(
    private readonly connection: Connection,
    root: HTMLElement,
    signal: AbortSignal,
  ) {
    const observer = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries.at(-1)?.isIntersecting ?? true;
      this.#reportSight();
    });
    observer.observe(root);
    document.addEventListener("visibilitychange", () => this.#reportSight(), { signal });
    addEventListener("pagehide", () => connection.notify("goodbye", "page"), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.sayHello(), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearTimeout(this.#receiptTimer);
      clearTimeout(this.#syncTimer);
      connection.notify("goodbye");
    });
  }

  /** Asks for a fresh snapshot. Python assumes that a client that says "hello" is in sight. */
  sayHello(): void {
    this.connection.notify("hello");
    this.#wasInSight = true;
    this.#reportSight();
  }

  /**
   * Tells Python, at most once a second, that a snapshot has arrived. Some hosts remove a client
   * silently, so Python stops repainting those that do not answer.
   */
  acknowledge(): void {
    this.#owesReceipt = this.#receiptTimer !== 0;
    if (this.#owesReceipt) return;
    this.connection.notify("seen");
    this.#receiptTimer = setTimeout(() => {
      this.#receiptTimer = 0;
      if (this.#owesReceipt) this.acknowledge();
    }, SEEN_INTERVAL_MS);
  }

  /** Asks for a snapshot if none comes in `wait` ms. Some hosts drop what Python sends unasked. */
  expectSnapshot(wait: number | None): void {
    clearTimeout(this.#syncTimer);
    if (wait == null) return;
    // A busy kernel would otherwise find a heap of requests in its queue.
    const isOutstanding = !this.connection.hasAnswered(this.#lastSync);
    this.#syncAfter(isOutstanding ? Math.max(wait, FIRST_RETRY_MS) : wait, FIRST_RETRY_MS);
  }

  #syncAfter(wait: number, retry: number): void {
    this.#syncTimer = setTimeout(() => {
      this.#lastSync = this.connection.notify("sync");
      this.#syncAfter(retry, Math.min(retry * 2, LONGEST_RETRY_MS));
    }, wait);
  }

  #reportSight(): void {
    const isInSight = this.#isOnScreen && !document.hidden;
    if (isInSight !== this.#wasInSight) this.connection.notify(isInSight ? "shown" : "hidden");
    this.#wasInSight = isInSight;
  }
}
