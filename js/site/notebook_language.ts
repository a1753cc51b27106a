/** Has the tables in the site's notebooks speak the visitor's language. */

import type { NotebookPanel } from "./jupyter_app";
import { followLanguage, type Language } from "./language";

/** Sets the language in the notebook's kernel: as it starts or restarts, and at each change. */
export function shareLanguageWith({ sessionContext }: NotebookPanel): void {
  let wanted: Language;
  /** The folder of the catalogue that the kernel has. A new kernel has none, and speaks English. */
  let given: string | null = null;

  function share(): void {
    const kernel = sessionContext.session?.kernel;
    if (kernel?.status !== "idle" || given === wanted.folder) return;
    given = wanted.folder;
    kernel.requestExecute({ code: pythonFor(wanted), silent: true, store_history: false });
  }

  sessionContext.statusChanged.connect((_session, status) => {
    if (status === "starting" || status === "restarting") given = null;
    share();
  });
  followLanguage((language) => {
    wanted = language;
    share();
  });
}

/** It runs in a namespace of its own, so that the notebook's gains no name. */
function pythonFor({ code, folder, compiled }: Language): string {
  const hex = Array.from(compiled, (byte) => byte.toString(16).padStart(2, "0")).join("");
  const language = folder ? `compiled_language("${code}", bytes.fromhex("${hex}"))` : "ENGLISH";
  const source = `from osmosis_widget.engine.language import *\nuse_language(${language})`;
  return `exec(${JSON.stringify(source)}, {})`;
}
