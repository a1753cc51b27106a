/** My games: how well the person chooses, their record under each rule set, and past games. */

import { bar, button, element, focused, onChange, setAttributes, setText } from "../dom";
import type { Connection } from "../host/connection";
import { _, pgettext } from "../language";
import type { MyGames, PastGame, RuleSetRecord, Snapshot } from "../snapshot";
import { FetchedPanel } from "./fetched_panel";
import type { Panels } from "./panels";
import { SkillSummary } from "./skill";

type Cell = string | number | HTMLElement;

/** While Python is still scoring games, the panel asks again this often. */
const RESCORE_MS = 700;

export class GamesPanel {
  readonly #panel: FetchedPanel;
  readonly #note = element("p");
  readonly #skill = new SkillSummary();
  readonly #records = element("table", "o-list", {
    "aria-label": pgettext("wins and streaks", "Record"),
  });
  readonly #games = element("table", "o-list", { "aria-label": _("Past games") });
  readonly #newer = button(_("Newer"), () => this.#turnPage(-1), { "data-repeats": true });
  readonly #older = button(_("Older"), () => this.#turnPage(1), { "data-repeats": true });
  readonly #position = element("span", "", { "aria-live": "polite" });
  readonly #pager = bar("o-pager", this.#newer, this.#position, this.#older);
  #shown = { page: 0, pages: 0 };
  #timer = 0;

  constructor(
    private readonly connection: Connection,
    private readonly panels: Panels,
    private readonly opener: HTMLElement,
    signal: AbortSignal,
  ) {
    this.#panel = new FetchedPanel(connection, panels);
    opener.onclick = () => this.#panel.request(opener, "games", "0");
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
    setText(this.#position, _("Page {page} of {pages}", { page: page + 1, pages }));
    setAttributes(this.#pager, { hidden: pages < 2 });
    setAttributes(this.#newer, { "aria-disabled": page === 0 && "true" });
    setAttributes(this.#older, { "aria-disabled": page >= pages - 1 && "true" });
    // The pager stands above the list, where a short last page does not move it.
    const parts = [this.#skill.el, this.#records, this.#pager, this.#games, this.#note];
    this.#panel.present(_("My games"), ...parts);
    clearTimeout(this.#timer);
    if (unscored) this.#timer = setTimeout(() => this.#panel.refresh(), RESCORE_MS);
  }

  #turnPage(step: number): void {
    const page = this.#shown.page + step;
    if (page < 0 || page >= this.#shown.pages) return;
    this.#panel.request(this.opener, "games", String(page));
  }

  readonly #paintRecords = onChange((records: RuleSetRecord[]) => {
    const rows = records.map(({ rules, given_up, played, won, streak, longest, share }) => {
      return [rules, given_up, played, won, streak, longest, share];
    });
    // Translators: the headings of narrow columns, in a table with a row for each rule set.
    const headings = [
      pgettext("column", "Rules"),
      pgettext("column", "Given up per choice"),
      pgettext("column", "Played"),
      pgettext("column", "Won"),
      pgettext("column", "Streak"),
      pgettext("column", "Longest streak"),
      pgettext("column", "Won, of winnable"),
    ];
    fill(this.#records, headings, rows);
  });

  readonly #paintGames = onChange((games: PastGame[]) => {
    const hadFocus = focused(this.#games);
    const focusedId = this.#games.contains(hadFocus) && hadFocus?.getAttribute("data-game");
    // Translators: the headings of narrow columns, in a table with a row for each past game.
    const headings = [
      pgettext("column", "Game"),
      pgettext("column", "When"),
      pgettext("column", "Rules"),
      pgettext("column", "Seed"),
      pgettext("column", "Outcome"),
      pgettext("column", "Given up per choice"),
      pgettext("column", "Cards"),
      pgettext("column", "Moves"),
      pgettext("column", "Time"),
      pgettext("column", "Help"),
    ];
    const rows = games.map((game) => this.#cellsOf(game));
    fill(this.#games, headings, rows);
    // The buttons are new, so the focus goes to the same game's, or at least stays in the panel.
    if (focusedId) {
      const same = this.#games.querySelector<HTMLElement>(`[data-game="${CSS.escape(focusedId)}"]`);
      (same ?? this.panels.el).focus({ preventScroll: true });
    }
  });

  #cellsOf(game: PastGame): Cell[] {
    const { id, when, seed, rules, outcome, given_up, score, moves, time, help } = game;
    const [label, spoken] =
      outcome === "unfinished"
        ? [
            pgettext("past game", "Go on"),
            _("Go on: {rules} {seed}, {when}", { rules, seed, when }),
          ]
        : [
            pgettext("past game", "Review"),
            _("Review: {rules} {seed}, {when}", { rules, seed, when }),
          ];
    const reopen = () => {
      this.connection.send("reopen", id);
      this.panels.close();
    };
    const opener = button(label, reopen, { "aria-label": spoken, "data-game": id });
    const outcomes = {
      won: pgettext("outcome of a game", "won"),
      lost: pgettext("outcome of a game", "lost"),
      unfinished: pgettext("outcome of a game", "unfinished"),
    };
    const result = element(
      "span",
      "",
      { "data-tone": outcome === "won" && "good" },
      outcomes[outcome],
    );
    const figure = element("b", "", {}, given_up);
    return [opener, when, rules, seed, result, figure, score, moves, time, help];
  }
}

/** Each cell carries its heading too, which is shown beside it where the columns do not fit. */
function fill(table: HTMLElement, headings: string[], rows: Cell[][]): void {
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
