/** Sends actions to Python, and notices when nobody answers. */

import type { Model, Send, Snapshot } from "../snapshot";
import { newViewName } from "./placeholder";

const PATIENCE_MS = 2000;
const LONGEST_RETRY_MS = 30000;

interface Sent {
  serial: number;
  action: string;
  value: string;
}

export class Link {
  readonly view = newViewName();
  /** Whether an action has waited too long for its answer, or could not be sent. */
  isSilent = false;
  /** The person's actions that Python has not yet dealt with. */
  waiting: Sent[] = [];
  #serial = 0;
  #answered = 0;
  #revision = 0;
  #timer = 0;

  constructor(
    private readonly model: Model,
    private readonly on: { silence(): void; retry(): void },
    signal: AbortSignal,
  ) {
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  /** Messages, not traits: of fast changes to a trait only the last may arrive. */
  readonly send: Send = (action, value = "", revision = this.#revision) => {
    const serial = this.post(action, value, revision);
    this.waiting.push({ serial: this.#serial, action, value });
    if (!serial) this.#expectAnswer(0);
    else if (this.waiting.length === 1) this.#expectAnswer(PATIENCE_MS);
  };

  /** Sends what nobody is waiting for. Returns its serial number, or 0 if it could not be sent. */
  post(action: string, value = "", revision = this.#revision): number {
    try {
      this.model.send({ action, value, view: this.view, serial: ++this.#serial, revision });
      return this.#serial;
    } catch {
      return 0;
    }
  }

  /** Says whether the snapshot answers one of the person's actions. */
  receive(snapshot: Snapshot): boolean {
    this.#revision = snapshot.revision;
    this.#answered = snapshot.acks[this.view] ?? this.#answered;
    const waiting = this.waiting.filter(({ serial }) => !this.hasAnswered(serial));
    if (waiting.length === this.waiting.length) return false;
    this.waiting = waiting;
    this.isSilent = false;
    clearTimeout(this.#timer);
    if (waiting.length) this.#expectAnswer(PATIENCE_MS);
    return true;
  }

  hasAnswered(serial: number): boolean {
    return serial <= this.#answered;
  }

  isWaitingFor(action: string, value?: string): boolean {
    return this.waiting.some(
      (sent) => sent.action === action && sent.value === (value ?? sent.value),
    );
  }

  #expectAnswer(wait: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      // The answer itself may have been lost, and then a greeting brings another.
      if (this.isSilent) this.on.retry();
      this.isSilent = true;
      this.on.silence();
      this.#expectAnswer(Math.min(wait + PATIENCE_MS, LONGEST_RETRY_MS));
    }, wait);
  }
}
