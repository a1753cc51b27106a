/** Tells a pupil how the start of a notebook's Python is going, and starts it again if it fails. */

import { element } from "./dom";
import type { NotebookPanel } from "./jupyter_app";
import { SITE } from "./jupyterlite";
import { _, currentLanguage, followLanguage } from "./language";
import { noticeArea } from "./notices";

type Stage = "loading" | "slow" | "failed" | "missing" | "ready";

const SLOW_AFTER_MS = 30_000;

export class NotebookStart {
  private stage: Stage = "loading";
  private panel: NotebookPanel | undefined;
  private readonly started = new WeakSet<NotebookPanel>();
  private slowTimer = 0;
  private readonly text = element("span", { role: "status" });
  private readonly again = element("button", { name: "try-again", onclick: () => this.tryAgain() });
  private readonly notice = element("div", { className: "site-notice" }, this.text, this.again);

  /** `runAll` is enabled only while Python is ready, because until then cells would hang. */
  constructor(private readonly runAll: HTMLButtonElement) {
    noticeArea().append(this.notice);
    followLanguage(() => this.paint());
    onWorkerFailure((reason) => this.fail(reason));
    addEventListener("online", () => this.stage === "failed" && this.tryAgain());
    this.enter("loading");
  }

  /** Call this once for each notebook, and `follow` whenever one comes to the front. */
  adopt(panel: NotebookPanel): void {
    const { sessionContext } = panel;
    // A new kernel connects, and so does one that has been restarted.
    sessionContext.connectionStatusChanged.connect((_sender, status) => {
      if (status === "connected") this.check(panel);
    });
    if (sessionContext.session?.kernel?.connectionStatus === "connected") this.check(panel);
  }

  /** Speaks of the notebook that is in front. With none, there is nothing to say. */
  follow(panel: NotebookPanel | undefined): void {
    if (panel && panel === this.panel) return;
    this.panel = panel;
    this.enter(panel && !this.started.has(panel) ? "loading" : "ready");
  }

  /** Jupyter calls a kernel ready before its Python is, so this waits for Python's own answer. */
  private async check(panel: NotebookPanel): Promise<void> {
    this.started.delete(panel);
    if (panel === this.panel && this.stage === "ready") this.enter("loading");
    const probe = { code: "__import__('osmosis_widget')", silent: true, store_history: false };
    const request = panel.sessionContext.session?.kernel?.requestExecute(probe);
    // The request is dropped if another kernel takes this one's place.
    const reply = await request?.done.catch(() => undefined);
    if (!reply) return;
    const hasStarted = reply.content.status === "ok";
    if (hasStarted) this.started.add(panel);
    if (panel !== this.panel) return;
    if (hasStarted) this.enter("ready");
    else this.fail();
  }

  /** `reason` may be kernel_python.ts's message about a file that the host would not give. */
  private fail(reason = ""): void {
    // Once Python is ready, a failed download is the business of the cell that asked for it.
    if (this.stage === "ready" || this.stage === "missing") return;
    this.enter(reason.includes("gave error") ? "missing" : "failed");
  }

  private async tryAgain(): Promise<void> {
    this.enter("loading");
    try {
      // Offline, a reload would land on the browser's own error page.
      await fetch(SITE, { method: "HEAD", cache: "no-store" });
      if (this.panel) await this.panel.sessionContext.changeKernel({ name: "python" });
      else location.reload();
    } catch {
      this.fail();
    }
  }

  private enter(stage: Stage): void {
    this.stage = stage;
    clearTimeout(this.slowTimer);
    if (stage === "loading") this.slowTimer = setTimeout(() => this.enter("slow"), SLOW_AFTER_MS);
    this.runAll.disabled = stage !== "ready" || !this.panel;
    this.paint();
  }

  private paint(): void {
    const sentences = {
      loading: _("Starting Python…"),
      slow: _("Python is taking a long time to start. You can wait, or try again."),
      failed: _("Python could not be downloaded. Check your connection, then try again."),
      missing: _(
        "A part of this site is missing. Try again, and if that fails, tell your teacher.",
      ),
      ready: "",
    };
    this.text.textContent = sentences[this.stage];
    this.again.textContent = _("Try again");
    this.again.hidden = this.stage === "loading";
    this.notice.hidden = this.stage === "ready";
    this.notice.lang = currentLanguage();
  }
}

/** JupyterLite keeps a kernel's worker to itself, and tells nobody that it has failed. */
function onWorkerFailure(listener: (reason?: string) => void): void {
  globalThis.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener("error", ({ message }) => listener(message));
      // This is how Comlink, through which JupyterLite calls the worker, passes on an exception.
      this.addEventListener("message", ({ data }) => data?.name === "throw" && listener());
    }
  };
}
