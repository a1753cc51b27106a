/**
 * Looks up the front end's own labels in the catalogue that Python sends.
 *
 * A label stays in the code, whole and in English, as in `_("Row {number}", { number })`. Never
 * look one up at the top of a module, since the language is not yet known there, and can change.
 */

/** The translations of a message that depends on a count. */
interface Plural {
  forms: string[];
  /** One digit for each count from 0 to 199, which says the form to use. */
  index: string;
}

export interface Catalogue {
  /** The language's code, as `lang` takes it. */
  language: string;
  /** Keyed by the English, or its singular. A context goes in front, as gettext has it. */
  messages: Record<string, string | Plural>;
}

type Values = Record<string, string | number>;

export const ENGLISH: Catalogue = { language: "en", messages: {} };

let current = ENGLISH;

/** A widget's catalogue is empty until Python has first painted it. */
export function useCatalogue(catalogue: Partial<Catalogue>): void {
  current = { ...ENGLISH, ...catalogue };
}

export function currentLanguage(): string {
  return current.language;
}

/** The message in the current language, or as it is if the catalogue lacks it. */
export function _(message: string, values: Values = {}): string {
  return fill(translation(message) ?? message, values);
}

/** A message whose English has more than one meaning. `context` tells them apart. */
export function pgettext(context: string, message: string, values: Values = {}): string {
  return fill(translation(`${context}\u0004${message}`) ?? message, values);
}

/** The form of a message that suits `count`, which also fills the placeholder `{count}`. */
export function ngettext(one: string, many: string, count: number, values: Values = {}): string {
  const entry = current.messages[one];
  const english = count === 1 ? one : many;
  const form = typeof entry === "object" ? pluralForm(entry, count) : undefined;
  return fill(form ?? english, { count, ...values });
}

function translation(key: string): string | undefined {
  const entry = current.messages[key];
  return typeof entry === "string" ? entry : undefined;
}

function pluralForm({ forms, index }: Plural, count: number): string | undefined {
  // Past 100, plural rules look only at the last two digits.
  return forms[Number(index[count < 200 ? count : 100 + (count % 100)])];
}

function fill(message: string, values: Values): string {
  return message.replace(/\{(\w+)\}/g, (placeholder, name) => `${values[name] ?? placeholder}`);
}
