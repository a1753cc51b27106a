/** Every button that sends an action. The snapshot says which to show, and which are enabled. */

import { element, onChange, setAttributes } from "../dom";
import type { Send, Snapshot } from "../snapshot";

interface Control {
  label: string;
  key?: string;
  title?: string;
  isPrimary?: boolean;
}

const PEEKS = "Looks at the hidden cards";

const CONTROLS = {
  new: { label: "New", title: "Deal another game. Undo brings this one back." },
  restart: { label: "Restart", title: "Go back to the start of this deal" },
  undo: { label: "Undo", key: "u" },
  redo: { label: "Redo", key: "y" },
  seek: { label: "Next card that fits", key: "n" },
  hint: { label: "Hint", key: "h" },
  finish: { label: "Finish", key: "f", isPrimary: true },
  check: { label: "Can this still be won?", title: PEEKS },
  show: { label: "Show me" },
  review: { label: "Where did it go wrong?", title: PEEKS },
  another: { label: "Deal another", isPrimary: true },
  pause: { label: "Pause", key: "p" },
  resume: { label: "Resume", key: "p" },
  step: { label: "Step" },
  stop: { label: "Stop" },
  copy: { label: "Copy as Python" },
  retry: { label: "Retry" },
  answer: { label: "Check answer", isPrimary: true },
  next: { label: "Next", isPrimary: true },
} satisfies Record<string, Control>;

type ControlName = keyof typeof CONTROLS;

export class Controls {
  readonly buttons = new Map<string, HTMLButtonElement>();

  constructor(send: Send) {
    for (const [name, control] of Object.entries<Control>(CONTROLS)) {
      const { label, key, title, isPrimary } = control;
      const attributes = { title, "aria-keyshortcuts": key, "data-primary": isPrimary };
      const button = element("button", "o-button", attributes, label);
      // A button that looks disabled still sends: the move that enables it may be on its way.
      button.onclick = ({ detail }) => {
        // One primary button takes the place of another, and must not get half a double click.
        if (!(isPrimary && detail === 2)) send(name);
      };
      this.buttons.set(name, button);
    }
  }

  pick(...names: ControlName[]): HTMLButtonElement[] {
    return names.flatMap((name) => this.buttons.get(name) ?? []);
  }

  readonly paint = onChange((controls: Snapshot["controls"]) => {
    for (const [name, button] of this.buttons) {
      const isEnabled = controls[name];
      setAttributes(button, {
        hidden: isEnabled === undefined,
        "aria-disabled": isEnabled === false && "true",
      });
    }
  });
}
