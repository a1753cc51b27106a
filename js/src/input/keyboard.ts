/** Play by keyboard. Keys act only while the focus is in the widget, and go no further. */

import { focused, isShown } from "../dom";
import type { Controls } from "../frame/controls";
import type { Table } from "../table/table";

const ARROWS: Record<string, [x: number, y: number]> = {
  arrowleft: [-1, 0],
  arrowright: [1, 0],
  arrowup: [0, -1],
  arrowdown: [0, 1],
};

interface Frame {
  controls: Controls;
  options: HTMLElement;
  toggleKeys(): void;
  /** Closes the menu or a panel, and says whether one was open. */
  close(): boolean;
}

export function handleKeys(root: HTMLElement, table: Table, frame: Frame): void {
  const { reserves, waste, openCard, stockButton } = table.piles;
  const rows = table.grid.rows.map(({ el }) => el);
  const options = () => [...frame.options.children] as HTMLElement[];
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

  /** Says whether the key means anything here. */
  function act(key: string, isHeld: boolean): boolean {
    const [arrow, pile] = [ARROWS[key], piles[key]];
    if (arrow) moveFocus(arrow);
    else if (key === "?") frame.toggleKeys();
    else if (key === "r") focusNext(rows);
    else if (key === "c") focusNext(options());
    else if (!pile) return frame.controls.pressKey(key, isHeld);
    // A held key would play the card underneath.
    else if (isShown(pile) && (!isHeld || pile === stockButton.el)) pile.click();
    return true;
  }

  root.onkeydown = (event) => {
    if (event.key === "Tab") return;
    const key = keyOf(event);
    const target = event.target as HTMLElement;
    const isField = target.matches("select,textarea,[type=text]");
    const hasControl = event.ctrlKey || event.metaKey;
    const isUndoChord = hasControl && !event.altKey && (key === "z" || key === "y");
    if ((hasControl || event.altKey) && !isUndoChord) {
      passToHost(root, event);
      return;
    }
    event.stopPropagation();
    let isHandled = false;
    if (key === "escape") {
      // From a field, Esc goes only as far as the table: the next keys are meant for it.
      if (frame.close() || event.repeat) return;
      if (isField) stockButton.el.focus({ preventScroll: true });
      else leave(root);
    } else if (isField) {
      return;
    } else if (isUndoChord) {
      isHandled = true;
      act(key === "z" && !event.shiftKey ? "u" : "y", event.repeat);
    } else if (key === " " || key === "enter") {
      // Held, it would press whatever comes next. Away from a control, Space would scroll the page.
      isHandled = event.repeat
        ? target !== stockButton.el
        : !target.matches("button,[type=checkbox]");
    } else if (!(key in ARROWS && target.matches("[type=range],.o-scrolls"))) {
      isHandled = act(key, event.repeat);
    }
    if (isHandled) event.preventDefault();
  };
}

/** The key's letter or, on a layout with no Latin letters or plain digits, that of its place. */
function keyOf({ key, code, shiftKey }: KeyboardEvent): string {
  const isForeignLetter = code.startsWith("Key") && /^[^ -~]+$/.test(key);
  const isDigit = code.startsWith("Digit") && !shiftKey;
  return (isForeignLetter || isDigit ? code.slice(-1) : key).toLowerCase();
}

/**
 * Jupyter ignores every key pressed on our controls, so it is handed a copy from outside them.
 * Other hosts get the event itself.
 */
function passToHost(root: HTMLElement, event: KeyboardEvent): void {
  const outside = root.closest(".jp-OutputArea");
  if (!outside) return;
  event.stopPropagation();
  if (!outside.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
}

/** Hands the focus to the notebook cell around the widget, if there is one. */
function leave(root: HTMLElement): void {
  (focused(root) as HTMLElement | null)?.blur();
  (root.closest<HTMLElement>(".jp-Cell") ?? root.parentElement?.closest("[tabindex]"))?.focus();
}
