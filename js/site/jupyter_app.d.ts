/** The part of JupyterLab's public API that the site uses, as `window.jupyterapp` offers it. */

interface Signal<Arguments> {
  connect(listener: (sender: unknown, args: Arguments) => void): void;
}

export interface NotebookJson {
  cells: { cell_type: string; source: string | string[] }[];
}

/** An open notebook or text file. */
export interface DocumentContext {
  path: string;
  ready: Promise<void>;
  contentsModel: { last_modified: string } | null;
  model: {
    dirty: boolean;
    contentChanged: Signal<unknown>;
    sharedModel: { cells?: { source: string; execution_count?: number | null }[]; source?: string };
    toJSON(): NotebookJson;
  };
  saveState: Signal<"started" | "completed" | "failed">;
  save(): Promise<void>;
}

interface Kernel {
  status: string;
  connectionStatus: string;
  requestExecute(request: { code: string; silent: boolean; store_history: boolean }): {
    done: Promise<{ content: { status: string } }>;
  };
}

export interface NotebookPanel {
  context: DocumentContext;
  sessionContext: {
    ready: Promise<void>;
    session: { kernel: Kernel | null } | null;
    statusChanged: Signal<string>;
    connectionStatusChanged: Signal<string>;
    changeKernel(kernel: { name: string }): Promise<unknown>;
  };
  content: {
    activeCellIndex: number;
    activeCellChanged: Signal<unknown>;
    scrollToItem(index: number, align: string): Promise<void>;
  };
}

export interface JupyterApp {
  restored: Promise<unknown>;
  shell: {
    currentWidget: unknown;
    currentChanged: Signal<unknown>;
    widgets(area: "main"): Iterable<{ context?: DocumentContext }>;
    collapseLeft?(): void;
    /** The menus, in the single-document view. */
    menu?: { setHidden(isHidden: boolean): void };
  };
  commands: {
    execute(id: string): Promise<unknown>;
    commandExecuted: Signal<{ id: string }>;
  };
  serviceManager: {
    contents: {
      save(path: string, file: object): Promise<unknown>;
      rename(path: string, newPath: string): Promise<unknown>;
    };
  };
}

declare global {
  var jupyterapp: JupyterApp | undefined;
}
