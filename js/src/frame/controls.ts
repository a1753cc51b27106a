/** Every button that sends an action. The snapshot says which to show, and which are enabled. */

import { button, onChange, setAttributes } from "../dom";
import { _ } from "../language";
import type { Send, Snapshot } from "../snapshot";

interface Control {
  label: string;
  key?: string;
  title?: string;
  isPrimary?: boolean;
  /** Whether each click of a double click acts, and its key goes on acting while held down. */
  repeats?: boolean;
}

const describeControls = () =>
  ({
    // Translators: New, Undo, Redo, Hint, Play on, Rules and More share one line on a phone.
    new: { label: _("New"), title: _("Deal another game. Undo brings this one back.") },
    restart: { label: _("Restart"), title: _("Go back to the start of this deal") },
    undo: { label: _("Undo"), key: "u", repeats: true },
    redo: { label: _("Redo"), key: "y", repeats: true },
    seek: { label: _("Next card that fits"), key: "n" },
    hint: { label: _("Hint"), key: "h" },
    play_on: {
      // Translators: the table makes the routine moves for the player.
      label: _("Play on"),
      key: "f",
      title: _("Play for you, up to the next choice that is worth asking about"),
      isPrimary: true,
    },
    check: { label: _("Can this still be won?"), title: _("Looks at the hidden cards") },
    show: { label: _("Show me") },
    review: { label: _("Where did it go wrong?"), title: _("Looks at the hidden cards") },
    another: { label: _("Deal another"), isPrimary: true },
    pause: { label: _("Pause"), key: "p" },
    resume: { label: _("Resume"), key: "p" },
    // Translators: a button that makes one move of a game that is being watched.
    step: { label: _("Step"), repeats: true },
    stop: { label: _("Stop") },
    copy: { label: _("Copy as Python") },
    link: { label: _("Copy link") },
    challenge: { label: _("Challenge a friend") },
    games: { label: _("My games") },
    retry: { label: _("Retry") },
    answer: { label: _("Check answer"), isPrimary: true },
    next: { label: _("Next"), isPrimary: true },
  }) satisfies Record<string, Control>;

type ControlName = keyof ReturnType<typeof describeControls>;

export class Controls {
  readonly buttons = {} as Record<ControlName, HTMLButtonElement>;
  readonly #entries = Object.entries<Control>(describeControls());
  #offered: Snapshot["controls"] = {};

  constructor(private readonly send: Send) {
    for (const [name, { label, key, title, isPrimary, repeats }] of this.#entries) {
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
    return this.#entries.flatMap(([name, { key, label }]): [string, string][] =>
      key && this.buttons[name as ControlName].parentElement ? [[key.toUpperCase(), label]] : [],
    );
  }

  /** Sends the action of the button that has this key, even if that button is under More. */
  pressKey(pressed: string, isHeld: boolean): void {
    const found = this.#entries.find(([name, { key }]) => key === pressed && name in this.#offered);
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
