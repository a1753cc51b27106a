/** Every button that sends an action. The snapshot says which to show, and which are enabled. */

import { button, onChange, setAttributes } from "../dom";
import type { Send, Snapshot } from "../snapshot";

interface Control {
  label: string;
  key?: string;
  title?: string;
  isPrimary?: boolean;
  /** Whether its key goes on acting while it is held down. */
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
  step: { label: "Step" },
  stop: { label: "Stop" },
  copy: { label: "Copy as Python" },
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
    for (const [name, { label, key, title, isPrimary }] of ENTRIES) {
      // A button that looks disabled still sends: the move that enables it may be on its way.
      this.buttons[name as ControlName] = button(label, () => send(name), {
        title,
        "aria-keyshortcuts": key,
        "data-primary": isPrimary,
        "data-action": name,
      });
    }
  }

  pick(...names: ControlName[]): HTMLButtonElement[] {
    return names.map((name) => this.buttons[name]);
  }

  /** Works whether or not the button is in sight. Says whether the key has one. */
  pressKey(pressed: string, isHeld: boolean): boolean {
    const found = ENTRIES.find(([name, { key }]) => key === pressed && name in this.#offered);
    if (!found) return false;
    const [name, { repeats }] = found;
    if (!isHeld) this.send(name);
    else if (repeats) this.send(name, "held");
    return true;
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
