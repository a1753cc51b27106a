/** The whole script of a sleeping widget. If it is shown after all, Python sends the real one. */

import { showPlaceholder } from "./host/placeholder";
import { recoverFromLoadTimeout } from "./host/private_api";
import { useCatalogue } from "./language";
import type { Model } from "./snapshot";

async function render({ model, el }: { model: Model; el: HTMLElement }): Promise<() => void> {
  await recoverFromLoadTimeout(model);
  useCatalogue(model.get("labels"));
  return showPlaceholder(model, el);
}

export default { render };
