/** My games: how well the person chooses, their record under each rule set, and past games. */

import { bar, button, element, onChange, setAttributes, setText } from "../dom";
import type { Connection } from "../host/connection";
import type { MyGames, PastGame, RuleSetRecord, Snapshot } from "../snapshot";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";
import { SkillSummary } from "./skill";

type Cell = string | number | HTMLElement;

const RECORD_HEADINGS =
  "Rules|Given up per choice|Played|Won|Streak|Longest streak|Won, of winnable";
const GAME_HEADINGS = "Game|When|Rules|Seed|Outcome|Given up per choice|Cards|Moves|Time|Help";
/** While Python is still scoring games, the panel asks again this often. */
const RESCORE_MS = 700;

export class GamesPanel {
  readonly #panel: FetchedPanel;
  readonly #note = element("p");
  readonly #skill = new SkillSummary();
  readonly #records = element("table", "o-list", { "aria-label": "Record" });
  readonly #games = element("table", "o-list", { "aria-label": "Past games" });
  readonly #newer = button("Newer", () => this.#turnPage(-1), { "data-repeats": true });
  readonly #older = button("Older", () => this.#turnPage(1), { "data-repeats": true });
  readonly #position = element("span", "", { "aria-live": "polite" });
  readonly #pager = bar("o-pager", this.#newer, this.#position, this.#older);
  #shown = { page: 0, pages: 0 };
  #timer = 0;

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
    opener: HTMLElement,
    signal: AbortSignal,
  ) {
    this.#panel = new FetchedPanel(connection, panels, "games", opener);
    opener.onclick = () => this.#panel.request("0");
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  follow({ deal, status, session }: Snapshot): void {
    this.#panel.refreshIfChanged(deal, status, session?.tally);
  }

  receive({ note, skill, unscored, records, games, page, pages }: MyGames): void {
    this.#shown = { page, pages };
    setText(this.#note, note);
    setAttributes(this.#note, { hidden: !note });
    this.#skill.paint(skill ?? null);
    this.#paintRecords(records);
    this.#paintGames(games);
    setText(this.#position, `Page ${page + 1} of ${pages}`);
    setAttributes(this.#pager, { hidden: pages < 2 });
    setAttributes(this.#newer, { "aria-disabled": page === 0 && "true" });
    setAttributes(this.#older, { "aria-disabled": page >= pages - 1 && "true" });
    // The pager stands above the list, where a short last page does not move it.
    const parts = [this.#skill.el, this.#records, this.#pager, this.#games, this.#note];
    this.#panel.present("My games", ...parts);
    clearTimeout(this.#timer);
    if (unscored) this.#timer = setTimeout(() => this.#panel.refresh(), RESCORE_MS);
  }

  #turnPage(step: number): void {
    const page = this.#shown.page + step;
    if (page >= 0 && page < this.#shown.pages) this.#panel.request(String(page));
  }

  readonly #paintRecords = onChange((records: RuleSetRecord[]) => {
    const rows = records.map(({ rules, given_up, played, won, streak, longest, share }) => {
      return [rules, given_up, played, won, streak, longest, share];
    });
    fill(this.#records, RECORD_HEADINGS, rows);
  });

  readonly #paintGames = onChange((games: PastGame[]) => {
    const rows = games.map((game) => {
      const { id, when, seed, rules, outcome, given_up, score, moves, time, help } = game;
      const verb = outcome === "unfinished" ? "Go on" : "Review";
      const reopen = () => {
        this.connection.send("reopen", id);
        this.panels.close();
      };
      const opener = button(verb, reopen, { "aria-label": `${verb}: ${rules} ${seed}, ${when}` });
      const result = element("span", "", { "data-tone": outcome === "won" && "good" }, outcome);
      return [
        opener,
        when,
        rules,
        seed,
        result,
        element("b", "", {}, given_up),
        score,
        moves,
        time,
        help,
      ];
    });
    fill(this.#games, GAME_HEADINGS, rows);
  });
}

/** Each cell carries its heading too, which is shown beside it where the columns do not fit. */
function fill(table: HTMLElement, headingList: string, rows: Cell[][]): void {
  const headings = headingList.split("|");
  const head = element("tr", "", {}, ...headings.map((text) => element("th", "", {}, text)));
  const lines = rows.map((row) => {
    const cells = row.map((cell, column) => {
      const content = typeof cell === "number" ? String(cell) : cell;
      return element("td", "", { "data-heading": headings[column] }, content);
    });
    return element("tr", "", {}, ...cells);
  });
  table.replaceChildren(head, ...lines);
  setAttributes(table, { hidden: !rows.length });
}
