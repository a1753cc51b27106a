/** The frame of a tutorial or a quiz. A teacher's words only ever become text. */

import { bar, element, onChange, setAttributes, setText } from "../dom";
import { _ } from "../language";
import type { Snapshot } from "../snapshot";
import { withCardNames } from "../table/cards";
import type { Frame, FrameParts } from "./frame";

export class CourseFrame implements Frame {
  readonly above: HTMLElement[];
  readonly below: HTMLElement[];
  readonly contextButtons: HTMLElement[];
  readonly #steps = element("div", "o-steps", { role: "group", "aria-label": _("Lessons") });
  readonly #progress = element("span", "o-progress");
  readonly #task = element("div", "o-task", { "aria-live": "polite" });
  readonly #choices = element("div", "o-choices", {
    role: "group",
    "aria-label": _("Answers"),
  });

  constructor(
    private readonly parts: FrameParts,
    { course }: Snapshot,
  ) {
    const { controls, menu, setting, rulesButton, keysButton } = parts;
    const hasLessons = !!course?.steps.length;
    const help = bar("o-end", rulesButton, menu.el);
    this.above = [bar("", this.#steps, this.#progress, help), this.#task];
    // Those that only some lessons have come last.
    const tools = bar("", ...controls.pick("retry", "undo", "hint", "show", "seek", "play_on"));
    this.below = [hasLessons ? tools : this.#choices];
    this.contextButtons = controls.pick("answer", "next", "pause", "resume", "step", "stop");
    menu.addGroup(
      hasLessons ? setting("assist", _("Assist")) : "",
      setting("four_color", _("Four colours")),
    );
    menu.addGroup(keysButton);
  }

  paint({ course }: Snapshot): void {
    if (!course) return;
    const { title, text, goal, progress, steps, choices } = course;
    this.#paintTask([title, text, goal]);
    setText(this.#progress, progress);
    this.#paintButtons(this.#steps, steps.length, "o-button o-step", "open");
    steps.forEach(({ title, done, current }, index) => {
      const button = this.#steps.children[index] as Element;
      const number = index + 1;
      setText(button, `${number}`);
      setAttributes(button, {
        title,
        "aria-label": done
          ? _("Lesson {number}: {title}, done", { number, title })
          : _("Lesson {number}: {title}", { number, title }),
        "aria-current": current && "step",
        "data-done": done,
      });
    });
    this.#paintChoices(choices);
  }

  revealTask(): void {
    this.#task.scrollIntoView({ block: "nearest" });
  }

  readonly #paintTask = onChange(([title, text, goal]: [string, string, string]) => {
    this.#task.replaceChildren(
      element(
        "div",
        "o-bar",
        {},
        element("p", "o-title", {}, ...withCardNames(title)),
        element("p", "o-goal", {}, ...withCardNames(goal)),
      ),
      element("p", "", {}, ...withCardNames(text)),
    );
  });

  readonly #paintChoices = onChange((choices: string[]) => {
    this.#paintButtons(this.#choices, choices.length, "o-button", "choose");
    choices.forEach((choice, index) => {
      this.#choices.children[index]?.replaceChildren(...withCardNames(choice));
    });
  });

  /** Buttons are kept and reused, so that the one just pressed keeps the focus. */
  #paintButtons(group: HTMLElement, count: number, className: string, action: string): void {
    while (group.children.length > count) group.lastElementChild?.remove();
    for (let index = group.children.length; index < count; index++) {
      const button = element("button", className);
      button.onclick = () => this.parts.connection.send(action, String(index));
      group.append(button);
    }
    setAttributes(group, { hidden: count === 0 });
  }
}
