/** The messages between the front page and the worker that runs Python. */

/** A file that the worker needs. */
export interface Download {
  /** Relative to the site. */
  url: string;
  /** In bytes, for the progress bar. It may be an estimate. */
  size: number;
  isGzipped: boolean;
}

export interface Downloads {
  /** Pyodide's first script. The others lie beside it. */
  pyodide: string;
  interpreter: Download;
  standardLibrary: Download;
  /** This project, and what it needs for playing. */
  packages: Download;
}

export type State = Record<string, unknown>;

/** A message of the Jupyter widgets protocol. */
export interface WidgetMessage {
  method: string;
  state?: State;
  content?: unknown;
}

export interface Failure {
  /** A download that failed, a file that the host lacks, a browser that is too old, or a fault. */
  cause: "download" | "missing" | "browser" | "other";
  /** The error's own words, for whoever looks after the site. */
  detail: string;
}

export type ToWorker =
  | { type: "start"; downloads: Downloads }
  | { type: "language"; code: string; compiled: Uint8Array }
  | { type: "open"; visit: number; name: string; link: string }
  | { type: "widget"; visit: number; data: WidgetMessage };

export type FromWorker =
  | { type: "downloading"; share: number }
  | { type: "starting" }
  | ({ type: "failed" } & Failure)
  | { type: "stored"; isKept: boolean }
  | { type: "opened"; visit: number; state: State }
  | { type: "widget"; visit: number; data: WidgetMessage };
