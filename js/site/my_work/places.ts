/** Where on the site a file belongs, whatever Hand in, a browser or a pupil has made of its name. */

import { JOURNAL } from "../journal_mirror";
import { cellTexts } from "../notebook_text";
import { nameOf, type StoredFile } from "../storage";

const QUOTED_JOURNAL = /["']([^"'\n]+\.jsonl)["']/g;

/** The site's notebooks, the journals that they open, and the front page's journal. */
export function knownPaths(published: StoredFile[]): string[] {
  const journals = published.flatMap(({ path, content }) =>
    [...cellTexts(content).join("\n").matchAll(QUOTED_JOURNAL)].map(
      (quoted) => path.replace(/[^/]*$/, "") + quoted[1],
    ),
  );
  return [JOURNAL, ...journals, ...published.map((notebook) => notebook.path)];
}

/** The known path that a name such as "pupil-1 - class (2).ipynb" was made from, if there is one. */
export function knownPlace({ name, type }: StoredFile, known: string[]): string | undefined {
  const plain = ` - ${stemOf(name)}${type === "notebook" ? ".ipynb" : ".jsonl"}`;
  const matches = known.filter((path) => plain.endsWith(` - ${nameOf(path)}`));
  return matches.sort((a, b) => nameOf(b).length - nameOf(a).length)[0];
}

/** A journal of no known name joins the front page's, where the pupil will see it. */
export function placeOfLooseFile(file: StoredFile, known: string[]): string {
  // JupyterLite cannot open a name with these characters.
  const own = `${stemOf(file.name).replace(/[#?%\\]/g, "_")}.ipynb`;
  return knownPlace(file, known) ?? (file.type === "notebook" ? own : JOURNAL);
}

/** Without its extensions, or the number that a browser adds to a second download. */
const stemOf = (name: string) => name.replace(/( ?\(\d+\)|\.(ipynb|jsonl?|txt))+$/i, "");
