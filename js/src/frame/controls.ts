/** Every button that sends an action. The snapshot says which to show, and which are enabled. */

import { button, onChange, setAttributes } from "../dom";
import type { Send, Snapshot } from "../snapshot";

interface Control {
  label: string;
  key?: string;
  title?: string;
  isPrimary?: boolean;
  /** Whether each click of a double click acts, and its key goes on acting while held down. */
  repeats?: boolean;
}

const PEEKS = "Looks at the hidden cards";

const CONTROLS = {
  new: { label: "New", title: "Deal another game. Undo brings this one back." },
  restart: { label: "Restart", title: "Go back to the start of this deal" },
  undo: { label: "Undo", key: "u", repeats: true },
  redo: { label: "Redo", key: "y", repeats: true },
  seek: { label: "Next card that fits", key: "n" },
  hint: { label: "Hint", key: "h" },
  play_on: {
    label: "Play on",
    key: "f",
    title: "Make every move that cannot be regretted, up to the next real choice",
    isPrimary: true,
  },
  check: { label: "Can this still be won?", title: PEEKS },
  show: { label: "Show me" },
  review: { label: "Where did it go wrong?", title: PEEKS },
  another: { label: "Deal another", isPrimary: true },
  pause: { label: "Pause", key: "p" },
  resume: { label: "Resume", key: "p" },
  step: { label: "Step", repeats: true },
  stop: { label: "Stop" },
  copy: { label: "Copy as Python" },
  link: { label: "Copy link" },
  challenge: { label: "Challenge a friend" },
  games: { label: "My games" },
  retry: { label: "Retry" },
  answer: { label: "Check answer", isPrimary: true },
  next: { label: "Next", isPrimary: true },
} satisfies Record<string, Control>;

type ControlName = keyof typeof CONTROLS;
const ENTRIES = Object.entries<Control>(CONTROLS);

export class Controls {
  readonly buttons = {} as Record<ControlName, HTMLButtonElement>;
  #offered: Snapshot["controls"] = {};

  constructor(private readonly send: Send) {
    for (const [name, { label, key, title, isPrimary, repeats }] of ENTRIES) {
      // A button that looks disabled still sends: the move that enables it may be on its way.
      this.buttons[name as ControlName] = button(label, () => send(name), {
        title,
        "aria-keyshortcuts": key,
        "data-primary": isPrimary,
        "data-repeats": repeats,
        "data-action": name,
      });
    }
  }

  pick(...names: ControlName[]): HTMLButtonElement[] {
    return names.map((name) => this.buttons[name]);
  }

  /** The key and the label of each button that has a key and a place in the frame. */
  keys(): [key: string, label: string][] {
    return ENTRIES.flatMap(([name, { key, label }]): [string, string][] =>
      key && this.buttons[name as ControlName].parentElement ? [[key.toUpperCase(), label]] : [],
    );
  }

  /** Sends the action of the button that has this key, even if that button is under More. */
  pressKey(pressed: string, isHeld: boolean): void {
    const found = ENTRIES.find(([name, { key }]) => key === pressed && name in this.#offered);
    if (!found) return;
    const [name, { repeats }] = found;
    if (!isHeld) this.send(name);
    else if (repeats) this.send(name, "held");
  }

  readonly paint = onChange((controls: Snapshot["controls"]) => {
    this.#offered = controls;
    for (const [name, button] of Object.entries(this.buttons)) {
      const isEnabled = controls[name];
      setAttributes(button, {
        hidden: isEnabled === undefined,
        "aria-disabled": isEnabled === false && "true",
      });
    }
  });
}
