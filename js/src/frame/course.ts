/** What a tutorial or a quiz shows around the table. A teacher's words only ever become text. */

import { element, onChange, setAttributes, setText } from "../dom";
import type { Course, Send } from "../snapshot";
import { withCardNames } from "../table/cards";

export class CourseParts {
  private readonly steps = element("div", "o-steps", { role: "group", "aria-label": "Lessons" });
  private readonly progress = element("span", "o-progress");
  readonly task = element("div", "o-task", { "aria-live": "polite" });
  readonly navigation = [this.steps, this.progress];
  readonly choices = element("div", "o-choices", { role: "group", "aria-label": "Answers" });

  constructor(private readonly send: Send) {}

  paint({ title, text, goal, progress, steps, choices }: Course): void {
    this.paintTask([title, text, goal]);
    setText(this.progress, progress);
    this.paintButtons(this.steps, steps.length, "o-button o-step", "open");
    steps.forEach(({ title, done, current }, index) => {
      const button = this.steps.children[index] as Element;
      setText(button, `${index + 1}`);
      setAttributes(button, {
        title,
        "aria-label": `Lesson ${index + 1}: ${title}${done ? ", done" : ""}`,
        "aria-current": current && "step",
        "data-done": done,
      });
    });
    this.paintChoices(choices);
  }

  private readonly paintTask = onChange(([title, text, goal]: [string, string, string]) => {
    this.task.replaceChildren(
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

  private readonly paintChoices = onChange((choices: string[]) => {
    this.paintButtons(this.choices, choices.length, "o-button", "choose");
    choices.forEach((choice, index) => {
      this.choices.children[index]?.replaceChildren(...withCardNames(choice));
    });
  });

  /** Buttons are kept and reused, so that the one just pressed keeps the focus. */
  private paintButtons(group: HTMLElement, count: number, className: string, action: string): void {
    while (group.children.length > count) group.lastElementChild?.remove();
    for (let index = group.children.length; index < count; index++) {
      const button = element("button", className);
      // An answer can appear where Next was, under the second half of a double click.
      button.onclick = ({ detail }) => detail === 2 || this.send(action, String(index));
      group.append(button);
    }
    setAttributes(group, { hidden: count === 0 });
  }
}
