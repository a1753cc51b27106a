/** The entry point that anywidget loads. Each call of `render` makes one client. */

import { createClient } from "./client";
import { isAwake, showPlaceholder } from "./host/placeholder";
import { recoverFromLoadTimeout } from "./host/private_api";
import { listen } from "./host/settings";
import type { Model } from "./snapshot";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const { signal } = life;
  let isShowingTable = false;
  let root: HTMLElement | undefined;
  let removePlaceholder: (() => void) | undefined;

  function show(): void {
    if (isShowingTable || signal.aborted) return;
    isShowingTable = isAwake(model.get("snapshot"));
    if (isShowingTable) {
      removePlaceholder?.();
      removePlaceholder = undefined;
      root = createClient(model, el, signal);
    } else {
      removePlaceholder ??= showPlaceholder(model, el);
    }
  }

  el.classList.add("osmosis-host");
  // Drawing is put off, so that tables made together all load within anywidget's time limit.
  setTimeout(async () => {
    await recoverFromLoadTimeout(model);
    if (!signal.aborted) listen(model, "change:snapshot", show, signal);
    show();
  });
  return () => {
    life.abort();
    removePlaceholder?.();
    root?.remove();
  };
}

export default { render };
