/** The frame of `OsmosisWidget`: its toolbar, what is under More, and the clock. */

import { bar, button, element, onChange, setText, setValue } from "../dom";
import { _, pgettext } from "../language";
import type { Reply, Session, Snapshot } from "../snapshot";
import { CopyPanel } from "./copy_panel";
import type { Frame, FrameParts } from "./frame";
import { GamesPanel } from "./games";
import { Timeline } from "./timeline";

export class SessionFrame implements Frame {
  readonly above: HTMLElement[];
  readonly below = [];
  readonly contextButtons: HTMLElement[];
  readonly #picker = element("select", "o-field", { "aria-label": _("Rule set") });
  readonly #seed = element("input", "o-field", {
    type: "text",
    inputmode: "numeric",
    autocomplete: "off",
    maxlength: 60,
    title: _("Type a number and press Enter to play that deal"),
  });
  readonly #tally = element("span", "o-faint");
  readonly #clock = element("span", "", { role: "timer", "aria-label": _("Time") });
  readonly #timeline: Timeline;
  readonly #copies: CopyPanel;
  readonly #games: GamesPanel;
  #isSeedTyped = false;
  #shownSeed = "";
  #timed: Session | undefined;
  #startedAt = 0;
  #ticker = 0;

  constructor(private readonly parts: FrameParts) {
    const { connection, controls, menu, panels, setting, signal, table } = parts;
    this.#timeline = new Timeline((moves) => connection.send("goto", `${moves}`));
    table.stats.el.append(table.stats.moves, this.#clock);
    this.#copies = new CopyPanel(connection, panels, controls);
    this.#games = new GamesPanel(connection, panels, controls.buttons.games, signal);
    this.above = [
      bar(
        "o-tools",
        controls.buttons.new,
        this.#picker,
        ...controls.pick("undo", "redo"),
        this.#timeline.el,
        ...controls.pick("hint", "play_on"),
        parts.rulesButton,
        menu.el,
      ),
    ];
    this.contextButtons = controls.pick("review", "another", "pause", "resume", "step", "stop");
    // Translators: the button that deals the cards for a typed seed.
    const deal = button(pgettext("verb", "Deal"), () => connection.send("seed", this.#seed.value));
    menu.addGroup(...controls.pick("restart", "seek"));
    menu.addGroup(
      element("span", "o-faint", {}, _("These look at hidden cards")),
      ...controls.pick("check", "show"),
    );
    menu.addGroup(
      // Translators: the number of a deal.
      element("label", "o-seed", {}, _("Seed"), this.#seed),
      deal,
      setting("winnable_only", _("Winnable deals only")),
    );
    menu.addGroup(setting("assist", _("Assist")), setting("four_color", _("Four colours")));
    menu.addGroup(
      ...controls.pick("games", "copy", "link", "challenge"),
      parts.keysButton,
      this.#tally,
    );
    this.#handleSeed(deal);
    this.#handlePicker();
    signal.addEventListener("abort", () => clearInterval(this.#ticker));
  }

  paint(snapshot: Snapshot): void {
    const { session, moves } = snapshot;
    if (!session) return;
    this.#paintPresets(session.presets);
    // What the person is still choosing is not overwritten by the answer to an earlier choice.
    if (!this.parts.connection.isWaitingFor("rules")) setValue(this.#picker, session.preset);
    this.#shownSeed = session.seed;
    if (!this.#isSeedTyped) setValue(this.#seed, session.seed);
    this.#timeline.paint(session, moves, this.parts.connection.isWaitingFor("goto"));
    setText(this.#tally, _("Played {played} · won {won} · streak {streak}", { ...session.tally }));
    // The same snapshot is painted again when a card is clicked, and must not set the clock back.
    if (session !== this.#timed) this.#startedAt = performance.now() - session.seconds * 1000;
    this.#timed = session;
    this.#tick();
    this.#runClock(session.running && !this.parts.isExported);
    this.#copies.follow(snapshot);
    this.#games.follow(snapshot);
  }

  receive(reply: Reply): void {
    this.#copies.receive(reply);
    if (reply.games) this.#games.receive(reply.games);
  }

  /** Only Enter or Deal plays a typed seed. Closing the menu forgets it. */
  #handleSeed(deal: HTMLElement): void {
    this.#seed.oninput = () => {
      this.#isSeedTyped = true;
    };
    this.#seed.onkeydown = (event) => {
      if (event.key !== "Enter") return;
      // Or the same key would go on to press the stock.
      event.preventDefault();
      deal.click();
      this.parts.table.focus();
    };
    this.parts.menu.onClose = () => {
      this.#isSeedTyped = false;
      this.#seed.value = this.#shownSeed;
    };
  }

  #handlePicker(): void {
    // Arrow keys change a closed list at every step, so only a click returns the focus to the table.
    let isByPointer = false;
    this.#picker.onpointerdown = this.#picker.onkeydown = ({ type }: Event) => {
      isByPointer = type === "pointerdown";
    };
    this.#picker.onchange = () => {
      this.parts.connection.send("rules", this.#picker.value);
      if (isByPointer) this.parts.table.focus();
    };
  }

  readonly #paintPresets = onChange((presets: Record<string, string>) => {
    const options = Object.entries(presets).map(([name, title]) => new Option(title, name));
    this.#picker.replaceChildren(...options);
  });

  readonly #runClock = onChange((isRunning: boolean) => {
    clearInterval(this.#ticker);
    if (isRunning) this.#ticker = setInterval(() => this.#tick(), 500);
  });

  #tick(): void {
    const seconds = Math.floor((performance.now() - this.#startedAt) / 1000);
    const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    setText(this.#clock, time);
  }
}
