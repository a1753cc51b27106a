/** What only the playing widget has: the choice of deal, the clock, the timeline and the tally. */

import { counted, element, focused, onChange, setAttributes, setText } from "../dom";
import type { Link } from "../host/link";
import type { Session, Snapshot } from "../snapshot";
import type { Controls } from "./controls";

export class SessionParts {
  private readonly picker = element("select", "o-field", { "aria-label": "Rule set" });
  private readonly seed = element("input", "o-field o-seed", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 60,
    title: "Type a number and press Enter to play that deal",
  });
  readonly dealFields = [this.picker, element("label", "", {}, "Seed", this.seed)];
  readonly clock = element("span", "", { role: "timer", "aria-label": "Time" });
  readonly timeline = element("input", "o-timeline", {
    type: "range",
    min: 0,
    "aria-label": "Timeline",
  });
  readonly tally = element("span", "o-tally");
  private isSeedTyped = false;
  private shown = { moves: 0, seed: "" };
  private startedAt = 0;
  private ticker = 0;

  constructor(
    private readonly link: Link,
    controls: Controls,
    focusTable: () => void,
    signal: AbortSignal,
  ) {
    const dealTypedSeed = () => {
      this.isSeedTyped = false;
      link.send("seed", this.seed.value);
    };
    this.seed.oninput = () => {
      this.isSeedTyped = true;
    };
    this.seed.onkeydown = (event) => {
      if (event.key === "Escape") this.dropTypedSeed();
      if (event.key !== "Enter") return;
      // Or the same key would go on to press the stock.
      event.preventDefault();
      dealTypedSeed();
      focusTable();
    };
    // Arrow keys change a closed list at every step, so only the pointer hands the focus on.
    let isByPointer = false;
    this.picker.onpointerdown = this.picker.onkeydown = ({ type }: Event) => {
      isByPointer = type === "pointerdown";
    };
    this.picker.onchange = () => {
      link.send("rules", this.picker.value);
      if (this.isSeedTyped && /^[\d\s#,]+$/.test(this.seed.value)) dealTypedSeed();
      else this.dropTypedSeed();
      if (isByPointer) focusTable();
    };
    for (const button of controls.pick("new")) {
      button.onclick = () => (this.isSeedTyped ? dealTypedSeed() : link.send("new"));
    }
    this.timeline.oninput = () => link.send("goto", this.timeline.value);
    signal.addEventListener("abort", () => clearInterval(this.ticker));
  }

  paint(session: Session, { moves }: Snapshot): void {
    this.paintPresets(session.presets);
    // What the person is still choosing is not overwritten by the answer to an earlier choice.
    if (!this.link.isWaitingFor("rules")) setValue(this.picker, session.preset);
    if (moves !== this.shown.moves && focused(this.seed) !== this.seed) this.isSeedTyped = false;
    this.shown = { moves, seed: session.seed };
    if (!this.link.isWaitingFor("seed") && !this.isSeedTyped) setValue(this.seed, session.seed);
    setAttributes(this.timeline, {
      max: session.length,
      "aria-valuetext": `after ${moves} of ${counted(session.length, "move")}`,
    });
    if (!this.link.isWaitingFor("goto")) setValue(this.timeline, String(moves));
    const { played, won, streak } = session.tally;
    setText(this.tally, `Played ${played} · won ${won} · streak ${streak}`);
    this.startedAt = performance.now() - session.seconds * 1000;
    this.tick();
    this.runClock(session.running);
  }

  private readonly paintPresets = onChange((presets: Record<string, string>) => {
    const options = Object.entries(presets).map(([name, title]) => new Option(title, name));
    this.picker.replaceChildren(...options);
  });

  private readonly runClock = onChange((isRunning: boolean) => {
    clearInterval(this.ticker);
    if (isRunning) this.ticker = setInterval(() => this.tick(), 500);
  });

  private dropTypedSeed(): void {
    this.isSeedTyped = false;
    this.seed.value = this.shown.seed;
  }

  private tick(): void {
    const seconds = Math.floor((performance.now() - this.startedAt) / 1000);
    setText(this.clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  }
}

function setValue(field: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (field.value !== value) field.value = value;
}
