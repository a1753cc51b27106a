/** The whole script of an abandoned widget. If it is shown after all, Python sends the real one. */

import { askToWake } from "./host/placeholder";
import { restoreHearing } from "./host/private_api";
import type { Model } from "./snapshot";

async function render({ model, el }: { model: Model; el: HTMLElement }): Promise<() => void> {
  await restoreHearing(model);
  return askToWake(model, el);
}

export default { render };
