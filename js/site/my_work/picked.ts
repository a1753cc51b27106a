/** Reads the files that a pupil picked, and gives each its path on the site. Throws a Refusal. */

import { _ } from "../language";
import type { StoredFile } from "../storage";
import { checkLimits, Refusal, recognised } from "./incoming";
import { movedTo } from "./joining";
import { knownPlace, placeOfLooseFile } from "./places";
import { isZip, unzipped } from "./zip";

/** `known` are the paths that the site itself uses. */
export async function readPicked(picked: File[], known: string[]): Promise<StoredFile[]> {
  const files = [];
  for (const file of picked) {
    checkLimits(file.name, file.size);
    if (!file.size) throw new Refusal(_("{name} is empty.", { name: file.name }));
    if (await isZip(file)) files.push(...(await readZip(file, known)));
    else files.push(await readLoose(file, known));
  }
  return files;
}

const isJournalOrNotebook = (file: StoredFile) => file.format !== "base64";

async function readLoose(picked: File, known: string[]): Promise<StoredFile> {
  const file = await recognised({ path: picked.name, blob: picked });
  if (!isJournalOrNotebook(file)) throw notWork(picked.name);
  return movedTo(placeOfLooseFile(file, known), file);
}

async function readZip(zip: File, known: string[]): Promise<StoredFile[]> {
  const files = await Promise.all((await unzipped(zip)).map(recognised));
  if (!files.some(isJournalOrNotebook)) {
    throw new Refusal(_("{name} holds no Osmosis journal and no notebook.", { name: zip.name }));
  }
  return files.map((file) => {
    if (!isJournalOrNotebook(file)) {
      if (known.includes(file.path) && file.content) throw notWork(file.path);
      return file;
    }
    // A pupil may have zipped the loose files that Hand in gave.
    const place = file.path === file.name && knownPlace(file, known);
    return place && !files.some(({ path }) => path === place) ? movedTo(place, file) : file;
  });
}

const notWork = (name: string) =>
  new Refusal(_("{name} is not an Osmosis journal or a notebook.", { name }));
