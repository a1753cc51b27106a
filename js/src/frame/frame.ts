/** How the playing widget and the courses each arrange the parts that all views have. */

import type { Connection } from "../host/connection";
import type { Reply, Snapshot } from "../snapshot";
import type { Table } from "../table/table";
import type { Controls } from "./controls";
import type { Menu } from "./menu";
import type { Panels } from "./panels";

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
  signal: AbortSignal;
}

export interface Frame {
  /** What stands above the felt, and between the felt and the sentence. */
  above: HTMLElement[];
  below: HTMLElement[];
  /** The buttons that come and go beside the sentence. */
  contextButtons: HTMLElement[];
  paint(snapshot: Snapshot): void;
  receive?(reply: Reply): void;
}
