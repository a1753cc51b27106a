/** The part of My work that every page needs from the start. The dialog is fetched when it opens. */

import { SITE } from "../jupyterlite";
import { _, languageReady } from "../language";
import { showNotice } from "../notices";
import { checkGeneration, whenOutdated } from "../storage";

/** The name of the channel to the site's other tabs, and the key of a notice for the next page. */
const MY_WORK = `osmosis-my-work ${SITE.pathname}`;
const otherTabs = new BroadcastChannel(MY_WORK);
let isRestarting = false;

/** `saveAll` stores what is on screen. */
export function startMyWork(button: HTMLElement, saveAll = async () => {}): void {
  button.onclick = async () => {
    const [dialog] = await Promise.all([import("./dialog").catch(console.error), saveAll()]);
    if (dialog) await dialog.showMyWork(restart);
    else showNotice(_("My work could not be opened. Check your connection, and reload the page."));
  };
  // Not before the visitor does something, because Firefox asks them.
  addEventListener("click", () => navigator.storage?.persist?.(), { once: true, capture: true });

  whenOutdated(() => restart(_("The work in this browser was loaded or cleared in another tab.")));
  otherTabs.onmessage = checkGeneration;
  // A tab that the browser had put to sleep may have missed the message.
  document.addEventListener("visibilitychange", checkGeneration);
  checkGeneration();
  showLeftNotice();
}

/** Starts this page and the site's other tabs afresh, since they still hold the earlier work. */
function restart(notice: string, address = SITE.href): void {
  if (isRestarting) return;
  isRestarting = true;
  otherTabs.postMessage("changed");
  sessionStorage.setItem(MY_WORK, notice);
  // Or Jupyter would offer to stay, for the sake of outputs that it has not saved.
  addEventListener("beforeunload", (event) => event.stopImmediatePropagation(), { capture: true });
  history.replaceState(null, "", address);
  location.reload();
}

function showLeftNotice(): void {
  try {
    const notice = sessionStorage.getItem(MY_WORK);
    sessionStorage.removeItem(MY_WORK);
    if (notice) languageReady.then(() => showNotice(notice));
  } catch {
    // Storage is switched off, which the table and the dialog both say.
  }
}
