/** The frame is what surrounds the felt. The game has one, and the tutorial and quiz another. */

import type { Connection } from "../host/connection";
import type { Reply, Snapshot } from "../snapshot";
import type { Table } from "../table/table";
import type { Controls } from "./controls";
import type { Menu } from "./menu";
import type { Panels } from "./panels";

/** The parts that every client has, for its frame to arrange. */
export interface FrameParts {
  connection: Connection;
  table: Table;
  controls: Controls;
  menu: Menu;
  panels: Panels;
  rulesButton: HTMLElement;
  keysButton: HTMLElement;
  /** Makes a checkbox for a trait. */
  setting(trait: string, label: string): Node;
  /** Whether this is an exported page, where nothing will ever change. */
  isExported: boolean;
  signal: AbortSignal;
}

export interface Frame {
  /** What stands above the felt, and between the felt and the sentence. */
  above: HTMLElement[];
  below: HTMLElement[];
  /** The buttons beside the sentence that are shown only at times, such as Next or Pause. */
  contextButtons: HTMLElement[];
  paint(snapshot: Snapshot): void;
  /** Scrolls the page, if need be, so that the lesson's or the question's text is on screen. */
  revealTask?(): void;
  /** Takes what Python has sent to this client alone. */
  receive?(reply: Reply): void;
}
