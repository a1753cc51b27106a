/** One view of a widget: puts the parts together, and paints each snapshot on them. */

import { bar, element, focused, isShown, onChange, setAttributes } from "./dom";
import { Controls } from "./frame/controls";
import { CourseFrame } from "./frame/course";
import type { Frame, Parts } from "./frame/frame";
import { keyList } from "./frame/key_list";
import { Menu } from "./frame/menu";
import { Options } from "./frame/options";
import { Panels } from "./frame/panels";
import { Sentence } from "./frame/sentence";
import { SessionFrame } from "./frame/session";
import { Link } from "./host/connection";
import { isAwake } from "./host/placeholder";
import { Presence } from "./host/presence";
import { checkbox, followLooks, listen } from "./host/settings";
import { guardAgainstNewcomers } from "./input/double_click";
import { handleKeys } from "./input/keyboard";
import { Pointer } from "./input/pointer";
import type { Model, Reply } from "./snapshot";
import { Motion } from "./table/animator";
import { Assist } from "./table/assist";
import { withCardLanded } from "./table/landings";
import { Table } from "./table/table";

export function createView(model: Model, signal: AbortSignal): HTMLElement {
  let received = model.get("snapshot");
  /** What is drawn: the latest snapshot, with the cards that have set off ahead of the next. */
  let shown = received;
  const current = () => shown;
  const root = element("div", "osmosis", {
    role: "group",
    "aria-label": "Osmosis solitaire",
    tabindex: -1,
  });
  const link = new Link(model, { silence: paint, retry: () => presence.greet() }, signal);
  const presence: Presence = new Presence(link, root, signal);
  const table = new Table(!!received.session);
  const sentence = new Sentence(signal);
  const options = new Options(link.send);
  const controls = new Controls(link.send);
  const menu = new Menu(root, signal);
  const panels = new Panels(menu.button);
  const motion = new Motion(table, signal);
  const pointer = new Pointer(table, link, motion, current, paint);
  const assist = new Assist(table, current, sentence.showTip);
  const rules = element("ol");
  const parts: Parts = {
    link,
    table,
    controls,
    menu,
    panels,
    rulesButton: panels.toggleFor("Rules", () => rules),
    keysButton: panels.toggleFor("Keys", () => keyList(root)),
    setting: (trait, label) => checkbox(model, trait, label, signal),
    signal,
  };
  const frame: Frame = received.session
    ? new SessionFrame(parts)
    : new CourseFrame(parts, received);
  const offers = element("div", "o-offers", {}, options.el, bar("o-moment", ...frame.moment));
  // What varies in length comes last, where it has nothing to push.
  const said = element("div", "o-said", {}, offers, sentence.el);
  const column = [...frame.above, table.el, ...frame.below, said, sentence.notice, panels.el];
  root.append(element("div", "o-frame", {}, ...column));

  const paintRules = onChange((texts: string[]) => {
    rules.replaceChildren(...texts.map((text) => element("li", "", {}, text)));
  });

  function receiveSnapshot(): void {
    const snapshot = model.get("snapshot");
    if (!isAwake(snapshot)) return;
    received = snapshot;
    if (!link.receive(snapshot)) presence.acknowledge();
    presence.expectSnapshot(snapshot.poll);
    paint();
  }

  function paint(): void {
    const hadFocus = root.contains(focused(root)) ? focused(root) : null;
    const played = link.isSilent ? [] : link.waiting.filter(({ action }) => action === "play");
    shown = played.map(({ value }) => value).reduce(withCardLanded, received);
    setAttributes(root, { "data-status": shown.status });
    table.paint(shown);
    pointer.settle();
    controls.paint(shown.controls);
    options.paint(shown.options);
    sentence.paint(shown, link.isSilent);
    assist.paint();
    paintRules(shown.rules);
    frame.paint(received);
    motion.update(shown);
    if (hadFocus && !isShown(hadFocus)) passFocusOn(hadFocus);
  }

  /** A control that goes away would drop the focus into the notebook, and the next key with it. */
  function passFocusOn(gone: Element): void {
    const afterChoice = gone.matches("[data-choice]") ? [controls.buttons.play_on] : [];
    const next = [...frame.moment, ...afterChoice].find(isShown);
    if (next) next.focus({ preventScroll: true });
    else table.focus();
  }

  function receiveReply(message: unknown): void {
    const reply = message as Reply | null;
    if (reply?.view === link.view) frame.receive?.(reply);
  }

  handleKeys(root, table, {
    controls,
    options: options.el,
    toggleKeys: () => parts.keysButton.click(),
    close: () => menu.close() || panels.close(),
  });
  guardAgainstNewcomers(root);
  followLooks(root, model, signal);
  listen(model, "change:snapshot", receiveSnapshot, signal);
  listen(model, "msg:custom", receiveReply, signal);
  presence.greet();
  receiveSnapshot();
  return root;
}
