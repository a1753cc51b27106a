/** The list of keys: those of the table, and those of the buttons that this widget has. */

import { element, UNTRANSLATED } from "../dom";
import { _, pgettext } from "../language";

export function keyList(buttonKeys: [key: string, label: string][]): HTMLElement {
  // Pause and Resume share a key, and the first names it.
  const labels = buttonKeys.filter(([key], index) => key !== buttonKeys[index - 1]?.[0]);
  const entries: [keys: string[], effect: string][] = [
    [["D"], _("Draw, or redeal")],
    [["W"], _("Play the waste card")],
    [["1", "2", "3", "4"], _("Play from a reserve")],
    [["S"], _("Play the card on an open stock")],
    [["C"], _("Go to the next option of a choice")],
    [[pgettext("key", "Arrows")], _("Move among the piles and rows")],
    [[pgettext("key", "Enter"), pgettext("key", "Space")], _("Play or press what has the focus")],
    [["R"], _("Go to the next row, to hear it read")],
    ...labels.map(([key, label]): [string[], string] => [[key], label]),
    [["?"], _("Show or hide this list")],
    [
      [pgettext("key", "Esc"), pgettext("key", "Tab")],
      _("Leave the table. Keys then act on the notebook"),
    ],
  ];
  const list = element("dl", "o-keys");
  for (const [keys, effect] of entries) {
    const caps = keys.map((key) => element("kbd", "", UNTRANSLATED, key));
    list.append(
      element("div", "", {}, element("dt", "", {}, ...caps), element("dd", "", {}, effect)),
    );
  }
  return list;
}
