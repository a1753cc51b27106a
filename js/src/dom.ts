/** Small helpers for building and updating elements. */

type Value = string | number | boolean | null | undefined;
export type Attributes = Record<string, Value>;

/** For card names, code and keys, which browser translation must leave as they are. */
export const UNTRANSLATED = { translate: "no" };

const FOCUSABLE = ["button", "input", "select", "textarea"];

/** An element. Text children stay text: nothing here is ever parsed as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = "",
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  setAttributes(node, {
    class: className || null,
    type: tag === "button" ? "button" : null,
    // JupyterLab takes keys such as "d d" unless the focused element itself has this.
    "data-lm-suppress-shortcuts":
      FOCUSABLE.includes(tag) || "tabindex" in attributes ? "true" : null,
    ...attributes,
  });
  node.append(...children);
  return node;
}

/** Sets what differs. `true` gives an empty attribute, and `false` or `null` removes it. */
export function setAttributes(node: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : value === false || value == null ? null : String(value);
    if (text === null) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

const lastTexts = new WeakMap<Element, string>();

/**
 * Browser translation replaces text nodes, so none is kept or read. Text that has not changed is
 * not written again, which would undo its translation.
 */
export function setText(node: Element, text: string): void {
  if (lastTexts.get(node) !== text) node.textContent = text;
  lastTexts.set(node, text);
}

/** A function that calls `draw` only when its argument differs from the last one. */
export function onChange<Data>(draw: (data: Data) => void): (data: Data) => void {
  let drawn: string | undefined;
  return (data) => {
    const key = JSON.stringify(data);
    if (key !== drawn) draw(data);
    drawn = key;
  };
}

/** The focused element, also inside marimo's shadow root. */
export function focused(node: Node): Element | null {
  return (node.getRootNode() as Document | ShadowRoot).activeElement ?? null;
}

export function times<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export const isShown = (el: Element): boolean => el.checkVisibility();

/** Lets an element grow but not shrink, until its width changes, so that what is below is still. */
export function keepGreatestHeight(el: HTMLElement, signal: AbortSignal): void {
  let lastWidth = 0;
  // An observer's sizes are the element's own, however the page has scaled it.
  const observer = new ResizeObserver(([entry]) => {
    const { width, height } = (entry as ResizeObserverEntry).contentRect;
    const minHeight = width === lastWidth ? `${Math.floor(height)}px` : "";
    // A change of size from inside an observer is reported as an error.
    requestAnimationFrame(() => el.style.setProperty("min-height", minHeight));
    lastWidth = width;
  });
  observer.observe(el);
  signal.addEventListener("abort", () => observer.disconnect());
}

/** A row of controls. */
export function bar(className: string, ...parts: (Node | string)[]): HTMLElement {
  return element("div", `o-bar ${className}`, {}, ...parts);
}

export function button(label: string, onPress: () => void, attributes: Attributes = {}) {
  const node = element("button", "o-button", attributes, label);
  node.onclick = onPress;
  return node;
}

/** Writing the same value again would move the caret, or close an open list. */
export function setValue(field: HTMLInputElement | HTMLSelectElement, value: string): void {
  if (field.value !== value) field.value = value;
}
