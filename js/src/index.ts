/** The entry point that anywidget loads. Views share no state. */

import type { Model } from "./snapshot";
import { createView } from "./view";

function render({ model, el }: { model: Model; el: HTMLElement }): () => void {
  const life = new AbortController();
  const root = createView(model, life.signal);
  el.classList.add("osmosis-host");
  el.append(root);
  return () => {
    life.abort();
    root.remove();
  };
}

export default { render };
