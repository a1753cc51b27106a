/**
 * Translates the text that is written in index.html: that of each element with `data-translate`,
 * and each `alt` and `aria-label`. The catalogue's extraction reads the same three.
 */

import { SITE } from "./jupyterlite";
import { _, type Language } from "./language";

/** Each element that has this attribute, with its English. */
function written(attribute: string): [Element, string][] {
  return [...document.querySelectorAll(`[${attribute}]`)].map((element) => [
    element,
    element.getAttribute(attribute) || (element.textContent ?? "").trim(),
  ]);
}

const texts = written("data-translate");
const descriptions = written("alt");
const labels = written("aria-label");
const pictures = [...document.images];

export function translatePage({ code, folder }: Language): void {
  document.documentElement.lang = code;
  for (const [element, english] of texts) element.textContent = _(english);
  for (const [element, english] of descriptions) element.setAttribute("alt", _(english));
  for (const [element, english] of labels) element.ariaLabel = _(english);
  const picture = folder
    ? new URL(`${folder}/table.svg`, SITE)
    : new URL("table.svg", import.meta.url);
  for (const image of pictures) if (image.src !== picture.href) image.src = picture.href;
}
