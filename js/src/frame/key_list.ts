/** The list of keys: those of the table, and those of the buttons that this widget has. */

import { element, UNTRANSLATED } from "../dom";

export function keyList(buttonKeys: [key: string, label: string][]): HTMLElement {
  // Pause and Resume share a key, and the first names it.
  const labels = buttonKeys.filter(([key], index) => key !== buttonKeys[index - 1]?.[0]);
  const entries: [keys: string, effect: string][] = [
    ["D", "Draw, or redeal"],
    ["W", "Play the waste card"],
    ["1 2 3 4", "Play from a reserve"],
    ["S", "Play the card on an open stock"],
    ["C", "Go to the next option of a choice"],
    ["Arrows", "Move among the piles and rows"],
    ["Enter Space", "Play or press what has the focus"],
    ["R", "Go to the next row, to hear it read"],
    ...labels,
    ["?", "Show or hide this list"],
    ["Esc Tab", "Leave the table. Keys then act on the notebook"],
  ];
  const list = element("dl", "o-keys");
  for (const [keys, effect] of entries) {
    const caps = keys.split(" ").map((key) => element("kbd", "", UNTRANSLATED, key));
    list.append(
      element("div", "", {}, element("dt", "", {}, ...caps), element("dd", "", {}, effect)),
    );
  }
  return list;
}
