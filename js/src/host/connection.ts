/** One client's connection to the kernel: it sends actions, and notices when none is answered. */

import type { Model, Send, Snapshot } from "../snapshot";
import { newClientId } from "./placeholder";

const SILENCE_MS = 2000;
const LONGEST_RETRY_MS = 30000;

interface PendingAction {
  serial: number;
  action: string;
  value: string;
}

/** Messages are numbered, and each snapshot carries the last number that Python has dealt with. */
export class Connection {
  readonly clientId = newClientId();
  /** Whether an action has waited too long for its answer, or could not be sent. */
  isKernelSilent = false;
  /** While true, the person's actions are dropped. */
  isDisabled = false;
  /** The person's actions that Python has not yet dealt with. */
  pending: PendingAction[] = [];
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

  /** Sends one of the person's actions. A trait would not do: fast changes to one get merged. */
  readonly send: Send = (action, value = "", revision = this.#revision) => {
    if (this.isDisabled) return;
    const serial = this.notify(action, value, revision);
    this.pending.push({ serial: this.#serial, action, value });
    if (!serial) this.#expectAnswer(0);
    else if (this.pending.length === 1) this.#expectAnswer(SILENCE_MS);
  };

  /** Sends a message that needs no answer. Returns its serial number, or 0 if sending failed. */
  notify(action: string, value = "", revision = this.#revision): number {
    try {
      this.model.send({ action, value, view: this.clientId, serial: ++this.#serial, revision });
      return this.#serial;
    } catch {
      return 0;
    }
  }

  /** Takes in a snapshot. Returns whether it answers one of the person's actions. */
  receive(snapshot: Snapshot): boolean {
    this.#revision = snapshot.revision;
    this.#answered = snapshot.acks[this.clientId] ?? this.#answered;
    const pending = this.pending.filter(({ serial }) => !this.hasAnswered(serial));
    if (pending.length === this.pending.length) return false;
    this.pending = pending;
    this.isKernelSilent = false;
    clearTimeout(this.#timer);
    if (pending.length) this.#expectAnswer(SILENCE_MS);
    return true;
  }

  hasAnswered(serial: number): boolean {
    return serial <= this.#answered;
  }

  isWaitingFor(action: string, value?: string): boolean {
    return this.pending.some(
      (sent) => sent.action === action && sent.value === (value ?? sent.value),
    );
  }

  #expectAnswer(wait: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      // The answer itself may have been lost, and then a "hello" brings another.
      if (this.isKernelSilent) this.on.retry();
      this.isKernelSilent = true;
      this.on.silence();
      this.#expectAnswer(Math.min(wait + SILENCE_MS, LONGEST_RETRY_MS));
    }, wait);
  }
}
