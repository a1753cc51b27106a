/** The head of My games: the chance given up for each choice, and a small chart of its trend. */

import { element, onChange, setAttributes, setText } from "../dom";
import { _ } from "../language";
import type { Skill } from "../snapshot";

export class SkillSummary {
  readonly #figure = element("b", "o-skill-figure");
  readonly #meaning = element("span");
  readonly #trendText = element("p", "o-skill-trend");
  readonly #chart = element("div", "o-chart", { role: "img" });
  readonly el = element(
    "div",
    "o-skill",
    {},
    element("div", "", {}, element("p", "", {}, this.#figure, this.#meaning), this.#trendText),
    this.#chart,
  );

  readonly paint = onChange((skill: Skill | null) => {
    setAttributes(this.el, { hidden: !skill });
    if (!skill) return;
    setText(this.#figure, skill.figure && `${skill.figure} `);
    setText(this.#meaning, skill.meaning);
    setText(this.#trendText, skill.trend_text);
    this.#paintChart(skill.trend);
  });

  /** A bar for each run of choices, with its figure on top. */
  #paintChart(trend: number[]): void {
    const figures = trend.map((points) => {
      const [whole = "", tenths = ""] = points.toFixed(1).split(".");
      return _("{whole}.{tenths}", { whole, tenths });
    });
    setAttributes(this.#chart, {
      hidden: !trend.length,
      "aria-label": _("Trend of the points given up for each choice, oldest first: {figures}", {
        figures: figures.join("; "),
      }),
    });
    // Bars of a fraction of a point must not look like towers.
    const highest = Math.max(...trend, 2);
    const bars = trend.map((points, index) =>
      element("span", "", { style: `--share:${points / highest}` }, figures[index] ?? ""),
    );
    this.#chart.replaceChildren(
      element("div", "o-chart-bars", {}, ...bars),
      // Translators: these stand under the two ends of a chart of the person's choices.
      element("span", "", {}, _("first choices")),
      element("span", "", {}, _("latest")),
    );
  }
}
