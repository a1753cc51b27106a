/** Play by keyboard. Keys act only while the focus is in the widget, and go no further. */

import { focused, isShown } from "../dom";
import type { Controls } from "../frame/controls";
import type { Options } from "../frame/options";
import { JUPYTER_SELECTORS } from "../host/private_api";
import type { Table } from "../table/table";
import { type FocusKind, isCharacter, routeKey } from "./key_routing";

const ARROWS: Record<string, [x: number, y: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

/** What the keys need of the rest of the client. */
interface KeyTargets {
  controls: Controls;
  options: Options;
  hasControls(): boolean;
  isDisabled(): boolean;
  toggleKeys(): void;
  /** Closes the menu or a panel, and returns whether one was open. */
  close(): boolean;
}

export function handleKeys(root: HTMLElement, table: Table, targets: KeyTargets): void {
  const { reserves, waste, openCard, stockButton } = table.piles;
  const rows = table.grid.rows.map(({ el }) => el);
  const options = () => targets.options.buttons;
  const columns = [
    [waste.top, openCard, stockButton],
    reserves.map(({ top }) => top),
    table.grid.rows,
  ];
  const piles: Record<string, HTMLElement> = { d: stockButton.el, w: waste.top.el, s: openCard.el };
  reserves.forEach(({ top }, index) => {
    piles[index + 1] = top.el;
  });

  function moveFocus([x, y]: [number, number]): void {
    const from = focused(root) as HTMLElement;
    if (options().includes(from)) {
      focusNext(options(), x + y);
      return;
    }
    const shown = columns.map((column) => column.map(({ el }) => el).filter(isShown));
    const usable = shown.filter((column) => column.length);
    const at = usable.findIndex((column) => column.includes(from));
    const column = usable[at + x] ?? usable[at] ?? [];
    const index = (usable[at]?.indexOf(from) ?? 0) + y;
    (at < 0 ? stockButton.el : column[Math.max(0, Math.min(index, column.length - 1))])?.focus();
  }

  function focusNext(ring: HTMLElement[], step = 1): void {
    ring.at((ring.indexOf(focused(root) as HTMLElement) + step) % ring.length)?.focus();
  }

  function act(key: string, isHeld: boolean): void {
    const [arrow, pile] = [ARROWS[key], piles[key]];
    if (arrow) moveFocus(arrow);
    else if (key === "r") focusNext(rows);
    else if (!pile) actOnControls(key, isHeld);
    // A held key would play the card underneath.
    else if (isShown(pile) && (!isHeld || pile === stockButton.el)) pile.click();
  }

  function actOnControls(key: string, isHeld: boolean): void {
    if (!targets.hasControls()) return;
    if (key === "?") targets.toggleKeys();
    else if (key === "c") focusNext(options());
    else targets.controls.pressKey(key, isHeld);
  }

  root.onkeydown = (event) => {
    const target = event.target as HTMLElement;
    const route = routeKey(event, focusKind(target));
    if (route.to === "host") return passToHost(root, event);
    // A host that keeps the focus inside a dialog needs to see Tab.
    if (event.key !== "Tab") event.stopPropagation();
    if (route.to === "browser") return;
    const { key } = route;
    if (key === "escape") {
      if (targets.close() || event.repeat) return;
      // From a field, Esc goes only as far as the table: the next keys are meant for it.
      if (target.matches(".o-field")) table.focus();
      else leave(root);
    } else if (key === " " || key === "enter") {
      // Held, it would press whatever comes next. Away from a control, Space would scroll the page.
      const presses = event.repeat ? target === stockButton.el : target.matches("button,input");
      if (!presses) event.preventDefault();
    } else if ((key in ARROWS || isCharacter(key)) && !targets.isDisabled()) {
      event.preventDefault();
      act(key, event.repeat);
    }
  };
}

function focusKind(target: HTMLElement): FocusKind {
  if (target.matches("[type=text]")) return "text";
  return target.matches("select,textarea,[type=range]") ? "arrows" : "other";
}

/**
 * Jupyter ignores every key pressed on our controls, so it is handed a copy from outside them.
 * Other hosts get the event itself.
 */
function passToHost(root: HTMLElement, event: KeyboardEvent): void {
  const outside = root.closest(JUPYTER_SELECTORS.outputArea);
  if (!outside) return;
  event.stopPropagation();
  if (!outside.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
}

/** Hands the focus to the notebook cell around the widget, if there is one. */
function leave(root: HTMLElement): void {
  (focused(root) as HTMLElement | null)?.blur();
  const cell = root.closest<HTMLElement>(JUPYTER_SELECTORS.cell);
  (cell ?? root.parentElement?.closest("[tabindex]"))?.focus();
}
