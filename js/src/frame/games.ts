/** My games: the record under each rule set, and past games a page at a time. */

import { bar, button, element, onChange, setAttributes, setText } from "../dom";
import type { Connection } from "../host/connection";
import type { MyGames, PastGame, RuleSetRecord, Snapshot } from "../snapshot";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";

type Cell = string | number | HTMLElement;

const RECORD_HEADINGS = "Rules|Played|Won|Streak|Longest streak|Best time|Won, of winnable deals";
const GAME_HEADINGS = "Game|When|Rules|Seed|Outcome|Score|Moves|Time|Help";

export class GamesPanel {
  readonly #panel: FetchedPanel;
  readonly #note = element("p");
  readonly #records = scroller("Record");
  readonly #games = scroller("Past games");
  readonly #newer = button("Newer", () => this.#turnPage(-1));
  readonly #older = button("Older", () => this.#turnPage(1));
  readonly #position = element("span", "", { "aria-live": "polite" });
  readonly #pager = bar("o-pager", this.#newer, this.#position, this.#older);
  #shown = { page: 0, pages: 0 };

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
    opener: HTMLElement,
  ) {
    this.#panel = new FetchedPanel(connection, panels, "games", opener);
    opener.onclick = () => this.#panel.request("0");
  }

  follow({ deal, status, session }: Snapshot): void {
    this.#panel.refreshIfChanged(deal, status, session?.tally);
  }

  receive({ note, records, games, page, pages }: MyGames): void {
    this.#shown = { page, pages };
    setText(this.#note, note);
    setAttributes(this.#note, { hidden: !note });
    this.#paintRecords(records);
    this.#paintGames(games);
    setText(this.#position, `Page ${page + 1} of ${pages}`);
    setAttributes(this.#pager, { hidden: pages < 2 });
    setAttributes(this.#newer, { "aria-disabled": page === 0 && "true" });
    setAttributes(this.#older, { "aria-disabled": page >= pages - 1 && "true" });
    // The pager stands above the list, where a short last page does not move it.
    this.#panel.present("My games", this.#note, this.#records, this.#pager, this.#games);
  }

  #turnPage(step: number): void {
    const page = this.#shown.page + step;
    if (page >= 0 && page < this.#shown.pages) this.#panel.request(String(page));
  }

  readonly #paintRecords = onChange((records: RuleSetRecord[]) => {
    const rows = records.map(({ rules, played, won, streak, longest, best, share }) => {
      return [rules, played, won, streak, longest, best || "–", share || "–"];
    });
    fill(this.#records, RECORD_HEADINGS, rows);
  });

  readonly #paintGames = onChange((games: PastGame[]) => {
    const rows = games.map(({ id, when, seed, rules, outcome, score, moves, time, help }) => {
      const verb = outcome === "unfinished" ? "Go on" : "Review";
      const reopen = () => {
        this.connection.send("reopen", id);
        this.panels.close();
      };
      const opener = button(verb, reopen, { "aria-label": `${verb}: ${rules} ${seed}, ${when}` });
      const result = element("span", "", { "data-tone": outcome === "won" && "good" }, outcome);
      return [opener, when, rules, seed || "–", result, score, moves, time, help || "–"];
    });
    fill(this.#games, GAME_HEADINGS, rows);
  });
}

function scroller(label: string): HTMLElement {
  return element("div", "o-scrolls", { role: "group", tabindex: 0, "aria-label": label });
}

function fill(holder: HTMLElement, headings: string, rows: Cell[][]): void {
  const line = (tag: "th" | "td", cells: Cell[]) => {
    const contents = cells.map((cell) => (typeof cell === "number" ? String(cell) : cell));
    return element("tr", "", {}, ...contents.map((content) => element(tag, "", {}, content)));
  };
  const lines = [line("th", headings.split("|")), ...rows.map((row) => line("td", row))];
  holder.replaceChildren(element("table", "", {}, ...lines));
  setAttributes(holder, { hidden: !rows.length });
}
