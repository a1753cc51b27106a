/** The whole script of an abandoned widget. If it is shown after all, Python sends the real one. */

import { restoreHearing } from "./host/hearing";
import { askToWake } from "./host/waking";
import type { Model } from "./snapshot";

async function render({ model, el }: { model: Model; el: HTMLElement }): Promise<() => void> {
  await restoreHearing(model);
  return askToWake(model, el);
}

export default { render };
