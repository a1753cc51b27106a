/** Play by keyboard. Keys act only while the focus is in the widget, and go no further. */

import { focused } from "../dom";
import type { Controls } from "../frame/controls";
import type { Table } from "../table/table";

type KeyList = [keys: string, effect: string][];

/** The keys of the table, and those of the buttons that this widget has. */
export function keyList(root: HTMLElement): KeyList {
  const labels = new Map<string, string>();
  for (const button of root.querySelectorAll("[aria-keyshortcuts]")) {
    const key = button.getAttribute("aria-keyshortcuts")?.toUpperCase() ?? "";
    if (!labels.has(key)) labels.set(key, button.textContent ?? "");
  }
  return [
    ["D", "Draw, or redeal"],
    ["W", "Play the waste card"],
    ["1 2 3 4", "Play from a reserve"],
    ["S", "Play the card on an open stock"],
    ["Arrows", "Move among the piles and rows"],
    ["Enter Space", "Play or press what has the focus"],
    ["R", "Go to the next row, to hear it read"],
    ...labels,
    ["?", "Show or hide this list"],
    ["Esc Tab", "Leave the table"],
  ];
}

const ARROWS: Record<string, [x: number, y: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

export function handleKeys(
  root: HTMLElement,
  table: Table,
  controls: Controls,
  panels: { toggleKeys(): void; close(): boolean },
): void {
  const { reserves, waste, openCard, turn } = table.piles;
  const rows: Element[] = table.grid.rows.map(({ el }) => el);
  const columns = [[waste.top, openCard, turn], reserves.map(({ top }) => top), table.grid.rows];
  const pressed: Record<string, HTMLElement[]> = {
    d: [turn.el],
    w: [waste.top.el],
    s: [openCard.el],
  };
  reserves.forEach(({ top }, index) => {
    pressed[index + 1] = [top.el];
  });
  for (const button of controls.buttons.values()) {
    const key = button.getAttribute("aria-keyshortcuts");
    if (key) pressed[key] = [...(pressed[key] ?? []), button];
  }

  function moveFocus([x, y]: [number, number]): void {
    const shown = columns.map((column) => column.map(({ el }) => el).filter(isShown));
    const usable = shown.filter((column) => column.length);
    const from = focused(root) as HTMLElement;
    const at = usable.findIndex((column) => column.includes(from));
    const column = usable[at + x] ?? usable[at] ?? [];
    const index = (usable[at]?.indexOf(from) ?? 0) + y;
    (at < 0 ? turn.el : column[Math.max(0, Math.min(index, column.length - 1))])?.focus();
  }

  function act(key: string): boolean {
    const arrow = ARROWS[key];
    if (arrow) moveFocus(arrow);
    else if (key === "?") panels.toggleKeys();
    else if (key === "r")
      table.grid.rows[(rows.indexOf(focused(root) ?? root) + 1) % 4]?.el.focus();
    else if (pressed[key]) pressed[key].find(isShown)?.click();
    else return false;
    return true;
  }

  root.onkeydown = (event) => {
    if (event.key === "Tab") return;
    event.stopPropagation();
    const key = event.key.toLowerCase();
    const target = event.target as HTMLElement;
    let isHandled = false;
    if (key === "escape") {
      if (!panels.close()) leave(root);
    } else if (target.matches("select,textarea,[type=text]") || event.altKey) {
      return;
    } else if (event.ctrlKey || event.metaKey) {
      if (key === "z" || key === "y") isHandled = act(key === "z" && !event.shiftKey ? "u" : "y");
    } else if (event.repeat && /^[1-4ws ]$|^enter$/.test(key) && target !== turn.el) {
      // A held key would play the card underneath.
      isHandled = true;
    } else if (!(key in ARROWS && target.matches("[type=range]"))) {
      isHandled = act(key);
    }
    if (isHandled) event.preventDefault();
  };
}

export function isShown(el: Element): boolean {
  return el.isConnected && !el.closest("[hidden]");
}

/** Hands the focus to the notebook cell around the widget, if there is one. */
function leave(root: HTMLElement): void {
  (focused(root) as HTMLElement | null)?.blur();
  (root.closest<HTMLElement>(".jp-Cell") ?? root.parentElement?.closest("[tabindex]"))?.focus();
}
