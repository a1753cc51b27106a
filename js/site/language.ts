/**
 * The language of the site's pages: the visitor's choice, or else the teacher's, or the browser's.
 *
 * A catalogue is fetched only when its language is wanted. Until it has come, the text is English.
 */

import { _, type Catalogue, ENGLISH, useCatalogue } from "../src/language";
import { element, find } from "./dom";
import { SITE } from "./jupyterlite";

export { _, currentLanguage, ngettext, pgettext } from "../src/language";

/** What osmosis_widget/site/languages.py writes into each page. */
interface Offer {
  default: string | null;
  languages: Offered[];
}

interface Offered {
  code: string;
  name: string | null;
  /** The folder of its catalogues and its picture. English needs none. */
  folder: string | null;
}

export interface Language extends Offered {
  /** The catalogue for Python, as the bytes of a `.mo` file. English has none. */
  compiled: Uint8Array;
}

const KEY = `osmosis-language ${SITE.pathname}`;
const offer: Offer = JSON.parse(find("meta[name=osmosis-languages]").getAttribute("content") ?? "");
const listeners: ((language: Language) => void)[] = [];
let current: Language = { code: "en", name: "English", folder: null, compiled: new Uint8Array() };
let wanted: Offered | undefined;

/** Calls `paint` now, and again whenever the language changes. */
export function followLanguage(paint: (language: Language) => void): void {
  listeners.push(paint);
  paint(current);
}

/** The list from which the visitor picks a language. It shows only the code until it is opened. */
export function languagePicker(): HTMLElement {
  const options = offer.languages.map((each) =>
    element("option", { value: each.code, lang: each.code }, nameOf(each)),
  );
  const list = element("select", {}, ...options);
  const shown = element("span", { ariaHidden: "true", translate: false });
  followLanguage(({ code }) => {
    list.value = shown.textContent = code;
    list.ariaLabel = list.title = _("Language");
  });
  list.onblur = () => list.setCustomValidity("");
  list.onchange = async () => {
    const code = list.value;
    list.setCustomValidity("");
    try {
      await change(code);
      remember(code);
    } catch {
      list.value = current.code;
      list.setCustomValidity(_("That language could not be downloaded. Check your connection."));
      list.reportValidity();
    }
  };
  return element("span", { className: "site-language" }, shown, list);
}

function nameOf({ code, name }: Offered): string {
  try {
    return name ?? new Intl.DisplayNames([code], { type: "language" }).of(code) ?? code;
  } catch {
    // A teacher's file may have a code of its own making.
    return code;
  }
}

async function change(code: string | undefined): Promise<void> {
  const language = offer.languages.find((each) => each.code === code);
  if (!language) return;
  wanted = language;
  const [messages, compiled] = await download(language);
  // The visitor may have picked another meanwhile.
  if (wanted !== language) return;
  useCatalogue(messages);
  current = { ...language, compiled: new Uint8Array(compiled) };
  for (const paint of listeners) paint(current);
}

async function download({ folder }: Offered): Promise<[Catalogue, ArrayBuffer]> {
  if (!folder) return [ENGLISH, new ArrayBuffer(0)];
  const file = async (name: string) => {
    const response = await fetch(new URL(`${folder}/${name}`, SITE));
    if (!response.ok) throw new Error(`${name} gave error ${response.status}`);
    return response;
  };
  const [forPages, forPython] = await Promise.all([file("pages.json"), file("python.bin")]);
  return Promise.all([forPages.json(), forPython.arrayBuffer()]);
}

function firstChoice(): string | undefined {
  const codes = offer.languages.map(({ code }) => code);
  const base = (code: string) => code.toLowerCase().split("-")[0];
  const fromBrowser = navigator.languages.flatMap((tag) => [
    codes.find((code) => code.toLowerCase() === tag.toLowerCase()),
    codes.find((code) => base(code) === base(tag)),
  ]);
  const choices = [remembered(), offer.default, ...fromBrowser, "en"];
  return choices.find((code): code is string => codes.includes(code ?? ""));
}

// Where storage is switched off, using it throws, and a choice lasts only as long as the page.

function remembered(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

function remember(code: string): void {
  try {
    localStorage.setItem(KEY, code);
  } catch {}
}

/** Settles once the first language is in use, or has failed to come. */
export const languageReady = change(firstChoice()).catch(console.error);
