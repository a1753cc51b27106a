/** The entry point that anywidget loads. Views share no state. */

import { createClient } from "./client";
import { isAwake, showPlaceholder } from "./host/placeholder";
import { recoverFromLoadTimeout } from "./host/private_api";
import { listen, shrinkBeforeNeighbours } from "./host/settings";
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
      root = el.appendChild(createClient(model, signal));
      shrinkBeforeNeighbours(el, signal);
    } else {
      removePlaceholder ??= showPlaceholder(model, el);
    }
  }

  el.classList.add("osmosis-host");
  // Drawing waits its turn, so that tables made together all load in the time that they are given.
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
