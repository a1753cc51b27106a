/**
 * The browser's half of one widget, in place of Jupyter's widget manager. It offers the model that
 * anywidget specifies for any host, and draws the widget with the script that Python sends.
 */

import { element } from "./dom.js";

/** @import { State, WidgetMessage } from "./messages.js" */
/** @typedef {(content?: unknown) => void} Listener */

export class WidgetModel {
  #state;
  #sendToPython;
  /** @type {State} */
  #unsaved = {};
  /** @type {Map<string, Set<Listener>>} */
  #listeners = new Map();
  #life = new AbortController();

  /**
   * @param {State} state
   * @param {(message: WidgetMessage) => void} sendToPython
   */
  constructor(state, sendToPython) {
    this.#state = state;
    this.#sendToPython = sendToPython;
  }

  /** @param {HTMLElement} el */
  async render(el) {
    const { signal } = this.#life;
    const script = new Blob([String(this.get("_esm"))], { type: "text/javascript" });
    const url = URL.createObjectURL(script);
    const widget = (await import(url)).default;
    URL.revokeObjectURL(url);
    if (signal.aborted) return;
    const style = element("style", {}, String(this.get("_css")));
    document.head.append(style);
    const cleanUp = widget.render({ model: this, el, signal });
    signal.addEventListener("abort", () => {
      cleanUp?.();
      style.remove();
    });
  }

  remove() {
    this.#life.abort();
  }

  /** @param {WidgetMessage} message */
  receive({ method, state, content }) {
    if (method === "update") this.#update(state ?? {});
    if (method === "custom") this.#emit("msg:custom", content);
  }

  /** @param {string} name */
  get(name) {
    return this.#state[name];
  }

  /** @type {(name: string, value: unknown) => void} */
  set = (name, value) => {
    this.#unsaved[name] = value;
    this.#update({ [name]: value });
  };

  save_changes() {
    this.#sendToPython({ method: "update", state: this.#unsaved });
    this.#unsaved = {};
  }

  /** @param {unknown} content */
  send(content) {
    this.#sendToPython({ method: "custom", content });
  }

  /** @type {(event: string, listener: Listener) => void} */
  on = (event, listener) => {
    this.#listeners.set(event, (this.#listeners.get(event) ?? new Set()).add(listener));
  };

  /** @type {(event: string, listener: Listener) => void} */
  off = (event, listener) => {
    this.#listeners.get(event)?.delete(listener);
  };

  /** @param {State} changes */
  #update(changes) {
    Object.assign(this.#state, changes);
    for (const name of Object.keys(changes)) this.#emit(`change:${name}`);
  }

  /**
   * @param {string} event
   * @param {unknown} [content]
   */
  #emit(event, content) {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener(content);
  }
}
