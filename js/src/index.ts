/** The entry point that anywidget loads. Views share no state. */

import { createView } from "./client";
import { askToWake, isAwake } from "./host/placeholder";
import { restoreHearing } from "./host/private_api";
import { listen, yieldToNeighbours } from "./host/settings";
import type { Model } from "./snapshot";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const { signal } = life;
  let isBegun = false;
  let root: HTMLElement | undefined;
  let removeNote: (() => void) | undefined;

  function show(): void {
    if (isBegun || signal.aborted) return;
    isBegun = isAwake(model.get("snapshot"));
    if (isBegun) {
      removeNote?.();
      removeNote = undefined;
      root = el.appendChild(createView(model, signal));
      yieldToNeighbours(el, signal);
    } else {
      removeNote ??= askToWake(model, el);
    }
  }

  el.classList.add("osmosis-host");
  // Drawing waits its turn, so that tables made together all load in the time that they are given.
  setTimeout(async () => {
    await restoreHearing(model);
    if (!signal.aborted) listen(model, "change:snapshot", show, signal);
    show();
  });
  return () => {
    life.abort();
    removeNote?.();
    root?.remove();
  };
}

export default { render };
