/** What the front page shows in place of a table: the download's progress, or why it failed. */

import { find } from "./dom";
import { _, followLanguage } from "./language";
import type { Failure } from "./messages";

const SLOW_AFTER_MS = 30_000;

let step: "downloading" | "starting" = "downloading";
let failure: Failure | undefined;
let slowTimer = 0;

export function showWaiting(): void {
  find("#waiting").hidden = false;
  find("#table").hidden = true;
}

export function showTable(): void {
  find("#waiting").hidden = true;
  find("#table").hidden = false;
}

/** `share` is how much of the step is done, if that can be known. */
export function showProgress(newStep: typeof step, share?: number): void {
  [step, failure] = [newStep, undefined];
  if (share === undefined) find("#progress").removeAttribute("value");
  else find("#progress").setAttribute("value", String(share));
  find("#slow").hidden = true;
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => find("#slow").removeAttribute("hidden"), SLOW_AFTER_MS);
  paint();
}

export function showFailure(newFailure: Failure): void {
  failure = newFailure;
  showWaiting();
  paint();
}

function paint(): void {
  find("#loading").hidden = Boolean(failure);
  find("#failure").hidden = !failure;
  const text = step === "downloading" ? _("Downloading the game…") : _("Starting the game…");
  // A screen reader would read the step again each time that it was set.
  if (find("#step").textContent !== text) find("#step").textContent = text;
  find("#reason").textContent = failure ? advice(failure) : "";
  find("#detail").textContent = failure?.detail ?? "";
}

function advice({ cause }: Failure): string {
  switch (cause) {
    case "download":
      return _("The game could not be downloaded. Check that you are online, and try again.");
    case "missing":
      return _("A part of this site is missing. Try again, and if that fails, tell your teacher.");
    case "browser":
      return _(
        "This browser cannot run the game, or the download was damaged. Try again, or update the browser.",
      );
    case "other":
      return _("Something went wrong. Try again, and if that fails, tell your teacher.");
  }
}

followLanguage(paint);
