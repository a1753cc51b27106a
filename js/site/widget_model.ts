/**
 * The browser's half of one widget, in place of Jupyter's widget manager. It offers the model that
 * anywidget specifies for any host, and draws the widget with the script that Python sends.
 */

import { element } from "./dom";
import type { State, WidgetMessage } from "./messages";

type Listener = (content?: unknown) => void;

export class WidgetModel {
  private unsaved: State = {};
  private readonly listeners = new Map<string, Set<Listener>>();
  private readonly life = new AbortController();

  constructor(
    private readonly state: State,
    private readonly sendToPython: (message: WidgetMessage) => void,
  ) {}

  async render(el: HTMLElement): Promise<void> {
    const { signal } = this.life;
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

  remove(): void {
    this.life.abort();
  }

  receive({ method, state, content }: WidgetMessage): void {
    if (method === "update") this.update(state ?? {});
    if (method === "custom") this.emit("msg:custom", content);
  }

  get(name: string): unknown {
    return this.state[name];
  }

  set(name: string, value: unknown): void {
    this.unsaved[name] = value;
    this.update({ [name]: value });
  }

  save_changes(): void {
    this.sendToPython({ method: "update", state: this.unsaved });
    this.unsaved = {};
  }

  send(content: unknown): void {
    this.sendToPython({ method: "custom", content });
  }

  on(event: string, listener: Listener): void {
    this.listeners.set(event, (this.listeners.get(event) ?? new Set()).add(listener));
  }

  off(event: string, listener: Listener): void {
    this.listeners.get(event)?.delete(listener);
  }

  private update(changes: State): void {
    Object.assign(this.state, changes);
    for (const name of Object.keys(changes)) this.emit(`change:${name}`);
  }

  private emit(event: string, content?: unknown): void {
    for (const listener of [...(this.listeners.get(event) ?? [])]) listener(content);
  }
}
