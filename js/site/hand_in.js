/** The hand-in dialog: the files that this browser keeps for the site, each ready to download. */

import { element } from "./dom.js";
import { bytesOf, notebookAddress, storedFile, storedFiles } from "./jupyterlite.js";

/** @import { StoredFile } from "./jupyterlite.js" */

const ADVICE = "Your work is kept only in this browser. Download it, and give it to your teacher.";
const NOTHING_YET =
  "There is nothing to hand in yet. Play, or run a notebook, and it will be here.";
const NO_STORAGE = "This browser is not keeping your work. Its storage may be switched off.";

export async function showHandIn() {
  const files = await storedFiles().catch(() => undefined);
  const pupil = element("input", { autocomplete: "name", maxLength: 80 });
  const dialog = element(
    "dialog",
    { className: "site-dialog", ariaLabel: "Hand in", onclose: () => dialog.remove() },
    element("h2", {}, "Hand in"),
    element("p", {}, files?.length ? ADVICE : files ? NOTHING_YET : NO_STORAGE),
  );
  if (files?.length) {
    files.sort((a, b) => b.last_modified.localeCompare(a.last_modified));
    dialog.append(
      element("label", {}, "Your name, for the file names", pupil),
      element("ul", {}, ...files.map((file) => row(file, pupil))),
    );
  }
  dialog.append(element("button", { onclick: () => dialog.close() }, "Close"));
  // Or a notebook would take the keys that are typed here as its shortcuts.
  dialog.dataset.lmSuppressShortcuts = "true";
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {StoredFile} file
 * @param {HTMLInputElement} pupil
 */
function row({ path, type, last_modified }, pupil) {
  const name = type === "notebook" ? element("a", { href: notebookAddress(path) }, path) : path;
  const saved = new Date(last_modified).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const onclick = () => download(path, pupil.value.trim());
  return element(
    "li",
    {},
    element("span", {}, name, element("small", {}, `Saved ${saved}`)),
    element("button", { ariaLabel: `Download ${path}`, onclick }, "Download"),
  );
}

/**
 * Reads the file afresh, since the last move may have been written after the dialog opened.
 *
 * @param {string} path
 * @param {string} pupil
 */
async function download(path, pupil) {
  const file = await storedFile(path);
  if (!file) return alert(`${path} has been renamed or deleted.`);
  // With a text type, a phone would add ".txt" to the name.
  const content = new Blob([bytesOf(file)], { type: "application/octet-stream" });
  const name = pupil ? `${pupil} - ${file.name}` : file.name;
  element("a", { href: URL.createObjectURL(content), download: name }).click();
}
