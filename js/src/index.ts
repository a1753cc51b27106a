/** The entry point that anywidget loads. Each call of `render` makes one client. */

import { createClient } from "./client";
import { focused } from "./dom";
import { isAwake, showPlaceholder } from "./host/placeholder";
import { recoverFromLoadTimeout } from "./host/private_api";
import { listen } from "./host/settings";
import { useCatalogue } from "./language";
import type { Model } from "./snapshot";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const { signal } = life;
  let client: { root: HTMLElement; life: AbortController } | undefined;
  let removePlaceholder: (() => void) | undefined;

  function show(): void {
    if (client || signal.aborted) return;
    useCatalogue(model.get("labels"));
    if (isAwake(model.get("snapshot"))) {
      removePlaceholder?.();
      removePlaceholder = undefined;
      const life = new AbortController();
      client = { root: createClient(model, el, life.signal), life };
    } else {
      removePlaceholder ??= showPlaceholder(model, el);
    }
  }

  function removeClient(): void {
    client?.life.abort();
    client?.root.remove();
    client = undefined;
  }

  /** A client holds nothing of the game, so a new one is the simplest way to change every label. */
  function changeLanguage(): void {
    const hadFocus = el.contains(focused(el));
    removeClient();
    show();
    if (hadFocus) client?.root.focus({ preventScroll: true });
  }

  el.classList.add("osmosis-host");
  // Drawing is put off, so that tables made together all load within anywidget's time limit.
  setTimeout(async () => {
    await recoverFromLoadTimeout(model);
    if (signal.aborted) return;
    listen(model, "change:snapshot", show, signal);
    listen(model, "change:labels", changeLanguage, signal);
    show();
  });
  return () => {
    life.abort();
    removePlaceholder?.();
    removeClient();
  };
}

export default { render };
