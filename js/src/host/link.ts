/** Sends actions to Python, and notices when nobody answers. */

import type { Model, Send, Snapshot } from "../snapshot";

const PATIENCE_MS = 2000;
const LONGEST_RETRY_MS = 30000;

export class Link {
  readonly view = Math.random().toString(36).slice(2, 10);
  /** Whether an action has waited too long for its answer, or could not be sent. */
  isSilent = false;
  private serial = 0;
  private revision = 0;
  private waiting: { serial: number; action: string; value: string }[] = [];
  private timer = 0;

  constructor(
    private readonly model: Model,
    private readonly onSilence: () => void,
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => {
      clearTimeout(this.timer);
      this.post("goodbye");
    });
  }

  /** Messages, not traits: of fast changes to a trait only the last may arrive. */
  readonly send: Send = (action, value = "", revision = this.revision) => {
    const isSent = this.post(action, value, revision);
    this.waiting.push({ serial: this.serial, action, value });
    if (!isSent) this.expectAnswer(0);
    else if (this.waiting.length === 1) this.expectAnswer(PATIENCE_MS);
  };

  /** Asks for a fresh snapshot, and tells Python that this view is on screen. */
  greet(): void {
    this.post("hello");
  }

  receive(snapshot: Snapshot): void {
    this.revision = snapshot.revision;
    const answered = snapshot.acks[this.view] ?? 0;
    const waiting = this.waiting.filter(({ serial }) => serial > answered);
    if (waiting.length === this.waiting.length) return;
    this.waiting = waiting;
    this.isSilent = false;
    clearTimeout(this.timer);
    if (waiting.length) this.expectAnswer(PATIENCE_MS);
  }

  isWaitingFor(action: string, value?: string): boolean {
    return this.waiting.some(
      (sent) => sent.action === action && sent.value === (value ?? sent.value),
    );
  }

  private post(action: string, value = "", revision = this.revision): boolean {
    try {
      this.model.send({ action, value, view: this.view, serial: ++this.serial, revision });
      return true;
    } catch {
      return false;
    }
  }

  private expectAnswer(wait: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      // The answer itself may have been lost, and then a greeting brings another.
      if (this.isSilent) this.greet();
      this.isSilent = true;
      this.onSilence();
      this.expectAnswer(Math.min(wait + PATIENCE_MS, LONGEST_RETRY_MS));
    }, wait);
  }
}
