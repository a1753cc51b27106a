/** The zip that holds a pupil's work. docs/development/site.md describes it. */

import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-custom.js";
import { _ } from "../language";
import { bytesOf, type StoredFile } from "../storage";
import { checkLimits, type Incoming, Refusal } from "./incoming";

// The browser's own compression is quick enough for files of this size.
configure({ useWebWorkers: false });

/** What macOS and Jupyter leave in a folder. */
const CLUTTER = /(^|\/)(\.[^./]|__MACOSX\/)/;
/** The folder into which Safari unpacks a download, and which is there if that is zipped again. */
const WRAPPER = /^[^/]*my-work[^/]*\//;

/** Marking takes the pupil's name from this, so it is the same in every language. */
export const zipName = (pupil: string) => `${pupil.replace(/[\\/:*?"<>|]/g, "_")} - my-work.zip`;

export const pupilOf = (fileName: string) => /^(.+) - my-work\b/.exec(fileName)?.[1];

export async function zipOf(files: StoredFile[]): Promise<Blob> {
  const zip = new ZipWriter(new BlobWriter("application/zip"));
  for (const file of files) {
    const details = { lastModDate: new Date(file.last_modified), comment: file.edition };
    await zip.add(file.path, new Uint8ArrayReader(bytesOf(file)), details);
  }
  return zip.close();
}

export async function isZip(file: File): Promise<boolean> {
  return /\.zip$/i.test(file.name) || (await file.slice(0, 4).text()) === "PK\x03\x04";
}

export async function unzipped(file: File): Promise<Incoming[]> {
  const { name } = file;
  try {
    const entries = [];
    let size = 0;
    for await (const entry of new ZipReader(new BlobReader(file)).getEntriesGenerator()) {
      size += entry.uncompressedSize;
      checkLimits(name, size, entries.push(entry));
    }
    const files = [];
    for (const entry of entries) {
      const path = entry.filename.replaceAll("\\", "/");
      if (entry.directory || CLUTTER.test(path)) continue;
      if (entry.encrypted) throw new Refusal(_("{name} is locked with a password.", { name }));
      const blob = await entry.getData(new BlobWriter(), { checkCrc32: true });
      files.push({ path: path.replace(WRAPPER, ""), blob, edition: entry.comment || undefined });
    }
    return files;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    console.error(error);
    throw new Refusal(_("{name} is damaged or cut short, or is not a zip.", { name }));
  }
}
