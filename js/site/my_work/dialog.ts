/** The My work dialog, which downloads, loads and clears what this browser keeps for the site. */

import { element, reasonFor } from "../dom";
import { notebookAddress, publishedNotebooks, SITE } from "../jupyterlite";
import { _, currentLanguage, ngettext } from "../language";
import { clearStorage, loadFiles, type StoredFile, storedFiles } from "../storage";
import { Refusal } from "./incoming";
import { changesFor, journalIn, otherWork } from "./joining";
import { unreadableLines } from "./journals";
import { readPicked } from "./picked";
import { knownPaths } from "./places";
import { pupilOf, zipName, zipOf } from "./zip";

/** Reloads the site's pages, and then shows a notice. With no address, at the front page. */
type Restart = (notice: string, address?: string) => void;

const PUPIL = `osmosis-pupil ${SITE.pathname}`;

export async function showMyWork(restart: Restart): Promise<void> {
  const files = await ownFiles().catch(() => undefined);
  if (!document.querySelector(".site-dialog")) new MyWork(restart, files);
}

async function ownFiles(): Promise<StoredFile[]> {
  return (await storedFiles()).filter((file) => file.type !== "directory");
}

class MyWork {
  private readonly dialog = element("dialog", {
    className: "site-dialog",
    ariaLabel: _("My work"),
  });
  private readonly pupil = element("input", { autocomplete: "off", maxLength: 80 });
  private readonly outcome = element("p", { className: "site-outcome", role: "alert" });

  /** `files` is undefined if the browser's storage cannot be read. */
  constructor(
    private readonly restart: Restart,
    private readonly files: StoredFile[] | undefined,
  ) {
    this.dialog.lang = currentLanguage();
    this.dialog.onclose = () => this.dialog.remove();
    // Or a notebook would take the keys that are typed here as its shortcuts.
    this.dialog.dataset.lmSuppressShortcuts = "true";
    if (files) this.pupil.value = localStorage.getItem(PUPIL) ?? "";
    document.body.append(this.dialog);
    this.dialog.showModal();
    this.showChoices();
  }

  private showChoices(): void {
    const close = button(_("Close"), () => this.dialog.close());
    if (!this.files) {
      const text = _("This browser is not keeping your work. Its storage may be switched off.");
      this.show(_("My work"), [paragraph(text)], close);
      return;
    }
    const picker = element("input", { type: "file", multiple: true, hidden: true });
    picker.onchange = () => {
      const picked = [...(picker.files ?? [])];
      // So that picking the same file again is a change too.
      picker.value = "";
      if (picked.length) this.tryToLoad(() => this.check(picked));
    };
    const advice = _(
      "Your work is kept only in this browser, which may delete it: Safari does after seven days without a visit. Download a copy each time you finish, to keep or to hand in.",
    );
    const toKeep = this.files.length
      ? [paragraph(advice), this.downloadForm(), listOf(this.files)]
      : [paragraph(_("There is no work in this browser yet. Play, or run a notebook."))];
    this.show(
      _("My work"),
      [...toKeep, paragraph(_("To go on from a copy, on any computer, load it.")), picker],
      // Translators: A button, which loads a copy of the pupil's work from a file.
      button(_("Load"), () => picker.click()),
      button(_("Clear this browser"), () => this.askToClear()),
      close,
    );
  }

  private show(title: string, content: HTMLElement[], ...buttons: HTMLElement[]): void {
    const heading = element("h2", { tabIndex: -1 }, title);
    const row = element("div", { className: "site-buttons" }, ...buttons);
    this.dialog.replaceChildren(heading, ...content, this.outcome, row);
    this.say("");
    // Not a field, which would bring up a phone's keyboard, nor a button that deletes.
    heading.focus();
  }

  private say(text: string): void {
    this.outcome.textContent = text;
    if (text) this.outcome.scrollIntoView({ block: "nearest" });
  }

  private downloadForm(): HTMLElement {
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.download().catch((error) =>
        this.say(_("The download could not be made. ({reason})", { reason: reasonFor(error) })),
      );
    };
    const label = element("label", {}, _("Your name"), this.pupil);
    return element("form", { onsubmit }, label, element("button", {}, _("Download")));
  }

  /** Reads the files afresh, since another tab may have written after the dialog opened. */
  private async download(): Promise<void> {
    const pupil = this.pupil.value.trim();
    if (!pupil) {
      this.say(_("Type your name first. The file is named after you."));
      this.pupil.focus();
      return;
    }
    const name = zipName(pupil);
    const href = URL.createObjectURL(await zipOf(await ownFiles()));
    element("a", { href, download: name }).click();
    this.say(_("Look for {name} among your downloads.", { name }));
    rememberPupil(pupil);
  }

  private async tryToLoad(step: () => Promise<void>): Promise<void> {
    try {
      await step();
    } catch (error) {
      const cause =
        error instanceof Refusal
          ? error.message
          : _("Loading failed. Check your connection, and that the disk is not full. ({reason})", {
              reason: reasonFor(error),
            });
      this.say(`${cause} ${_("Nothing was changed.")}`);
    }
  }

  private async check(picked: File[]): Promise<void> {
    this.say(_("Reading…"));
    const published = await publishedNotebooks();
    const loaded = await readPicked(picked, knownPaths(published));
    const load = () => this.load(loaded, published, pupilOf(picked[0]?.name ?? ""));
    const other = otherWork(await storedFiles(), loaded, published);
    if (!this.dialog.open) return;
    if (!other.length) return load();
    const ifYours = _(
      "If it is yours, mix the two: journals are joined, and a notebook that is replaced is kept as a copy.",
    );
    this.show(
      _("This browser already holds other work"),
      [
        listOf(other),
        paragraph(ifYours),
        paragraph(_("If it is someone else's, cancel, and clear this browser first.")),
      ],
      button(_("Mix the two"), () => this.tryToLoad(load)),
      button(_("Cancel"), () => this.showChoices()),
    );
  }

  private async load(loaded: StoredFile[], published: StoredFile[], pupil?: string) {
    let copies: string[] = [];
    await loadFiles((stored) => {
      const changes = changesFor(stored, loaded, published);
      copies = changes.copies;
      return changes.files;
    });
    if (pupil) rememberPupil(pupil);
    this.restart(reportOn(loaded, copies), location.href);
  }

  private askToClear(): void {
    const warning = _(
      "This deletes all the games, lessons, answers and notebooks that this site keeps in this browser, ready for the next pupil. It cannot be undone.",
    );
    const offer = this.files?.length
      ? [paragraph(_("To keep this work, download it first.")), this.downloadForm()]
      : [];
    const clear = button(_("Delete the work"), () =>
      this.clear().catch((error) =>
        this.say(_("Nothing could be deleted. ({reason})", { reason: reasonFor(error) })),
      ),
    );
    clear.className = "site-danger";
    this.show(
      _("Clear this browser?"),
      [paragraph(warning), ...offer],
      clear,
      button(_("Cancel"), () => this.showChoices()),
    );
  }

  private async clear(): Promise<void> {
    await clearStorage();
    localStorage.removeItem(PUPIL);
    this.restart(_("This browser is cleared, and ready for the next pupil."));
  }
}

const paragraph = (text: string) => element("p", {}, text);

const button = (label: string, onclick: () => unknown) => element("button", { onclick }, label);

/** Marking knows a second hand-in by its name, so the pupil is offered the same one. */
function rememberPupil(pupil: string): void {
  try {
    localStorage.setItem(PUPIL, pupil);
  } catch {
    // With no room for it, the name is typed again.
  }
}

/** The latest first. A notebook's name opens it, since the front page lists no copies. */
function listOf(files: StoredFile[]): HTMLElement {
  const latestFirst = [...files].sort((a, b) => b.last_modified.localeCompare(a.last_modified));
  const items = latestFirst.map(({ path, type, last_modified }) => {
    const name =
      type === "notebook"
        ? element("a", { href: notebookAddress(path), translate: false }, path)
        : element("span", { translate: false }, path);
    // In figures, as this computer writes them, which suits every language.
    const saved = new Date(last_modified).toLocaleString([], {
      dateStyle: "short",
      timeStyle: "short",
    });
    return element("li", {}, name, element("small", {}, saved));
  });
  return element("ul", {}, ...items);
}

function reportOn(loaded: StoredFile[], copies: string[]): string {
  const damaged = loaded.reduce((sum, file) => sum + unreadableLines(journalIn(file) ?? ""), 0);
  const sentences = [
    _("Your work is loaded."),
    ...copies.map((name) => _("The version that was here is kept as {name}.", { name })),
  ];
  if (damaged) {
    sentences.push(
      ngettext(
        "{count} damaged line of a journal was skipped.",
        "{count} damaged lines of a journal were skipped.",
        damaged,
      ),
    );
  }
  return sentences.join(" ");
}
