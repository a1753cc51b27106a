/** A client is one rendering of a widget in a page. This builds one, and paints its snapshots. */

import { bar, element, focused, isShown, keepGreatestHeight, onChange, setAttributes } from "./dom";
import { Controls } from "./frame/controls";
import { CourseFrame } from "./frame/course";
import type { Frame, FrameParts } from "./frame/frame";
import { keyList } from "./frame/key_list";
import { Menu } from "./frame/menu";
import { Options } from "./frame/options";
import { Panels } from "./frame/panels";
import { Sentence } from "./frame/sentence";
import { SessionFrame } from "./frame/session";
import { Connection } from "./host/connection";
import { fitToHost } from "./host/fit";
import { isAwake } from "./host/placeholder";
import { Presence } from "./host/presence";
import { applyNewLayout, isExportedPage } from "./host/private_api";
import { checkbox, followAppearance, listen } from "./host/settings";
import { keepHostMenuAway } from "./input/context_menu";
import { ignoreSecondClicks } from "./input/double_click";
import { handleKeys } from "./input/keyboard";
import { Pointer } from "./input/pointer";
import { _, currentLanguage } from "./language";
import type { Model, Reply, Snapshot } from "./snapshot";
import { Animator } from "./table/animator";
import { Assist } from "./table/assist";
import { withCardLanded } from "./table/landings";
import { Table } from "./table/table";

/** Adds a table to `host`, and returns its root. Aborting `signal` releases all that it holds. */
export function createClient(model: Model, host: HTMLElement, signal: AbortSignal): HTMLElement {
  const isExported = isExportedPage(model);
  let received = model.get("snapshot");
  /** What is drawn: the latest snapshot, plus the cards played since, not yet confirmed. */
  let shown = received;
  const current = () => shown;
  const root = element("div", "osmosis", {
    role: "group",
    "aria-label": _("Osmosis solitaire"),
    lang: currentLanguage(),
    tabindex: -1,
  });
  const connection = new Connection(
    model,
    { silence: paint, retry: () => presence.sayHello() },
    signal,
  );
  const presence: Presence = new Presence(connection, root, signal);
  const table = new Table(signal);
  const sentence = new Sentence();
  const options = new Options(connection.send);
  const controls = new Controls(connection.send);
  const menu = new Menu(root, signal);
  const panels = new Panels(menu.button);
  const animator = new Animator(table, signal);
  const pointer = new Pointer(table, connection, animator, current, paint);
  const assist = new Assist(table, current, sentence.showTip);
  const rules = element("ol");
  const parts: FrameParts = {
    connection,
    table,
    controls,
    menu,
    panels,
    rulesButton: panels.toggleFor(_("Rules"), () => rules),
    keysButton: panels.toggleFor(_("Keys"), () => keyList(controls.keys())),
    setting: (trait, label) => checkbox(model, trait, label, signal),
    isExported,
    signal,
  };
  const frame: Frame = received.session
    ? new SessionFrame(parts)
    : new CourseFrame(parts, received);
  // Until the table has the focus, keys go to the notebook, where D D deletes a cell.
  const cue = _("Click the table before using keys");
  table.stats.el.append(element("span", "o-focus-cue", { "aria-hidden": "true" }, cue));
  const footerButtons = element(
    "div",
    "o-footer-buttons",
    {},
    options.el,
    bar("o-context-buttons", ...frame.contextButtons),
  );
  // What varies in length comes last, where it has nothing to push.
  const footer = element("div", "o-footer", {}, footerButtons, sentence.el);
  const column = [...frame.above, table.el, ...frame.below, footer, sentence.notice, panels.el];
  // Disabling a fieldset disables every control in it, for assistive technology too.
  const fieldset = element("fieldset", "o-frame", { role: "none" }, ...column);
  root.append(fieldset);
  host.append(root);

  const paintRules = onChange((texts: string[]) => {
    rules.replaceChildren(...texts.map((text) => element("li", "", {}, text)));
  });

  function receiveSnapshot(): void {
    const snapshot = model.get("snapshot");
    if (!isAwake(snapshot)) return;
    const before = received;
    received = snapshot;
    const wantsHint = connection.isWaitingFor("hint");
    const isAnswer = connection.receive(snapshot);
    if (!isAnswer) presence.acknowledge();
    presence.expectSnapshot(isExported ? null : snapshot.poll);
    paint();
    if (isAnswer) revealAnswer(before, wantsHint && !connection.isWaitingFor("hint"));
  }

  /** On a phone the table can be taller than the screen, so this scrolls to what was asked for. */
  function revealAnswer(before: Snapshot, isHint: boolean): void {
    const { message, course, marks } = received;
    const isNewVerdict = message.tone !== "plain" && message.id !== before.message.id;
    if (course?.title !== before.course?.title) frame.revealTask?.();
    else if (isHint || isNewVerdict) sentence.reveal();
    // A hint's first mark is its target.
    if (isHint && marks[0]) table.reveal(marks[0]);
  }

  function paint(): void {
    const hadFocus = root.contains(focused(root)) ? focused(root) : null;
    const played = connection.isKernelSilent
      ? []
      : connection.pending.filter(({ action }) => action === "play");
    shown = played.map(({ value }) => value).reduce(withCardLanded, received);
    setAttributes(root, { "data-status": shown.status });
    table.paint(shown);
    pointer.settle();
    controls.paint(shown.controls);
    options.paint(shown.options);
    sentence.paint(shown, connection.isKernelSilent);
    assist.paint();
    paintRules(shown.rules);
    frame.paint(received);
    animator.update(shown);
    if (hadFocus && !isShown(hadFocus)) passFocusOn(hadFocus);
  }

  /** Follows the traits `controls` and `disabled`. */
  function paintMode(): void {
    const hadFocus = root.contains(focused(root)) ? focused(root) : null;
    const isDisabled = isExported || model.get("disabled") === true;
    const isBare = !hasControls();
    if (isDisabled || isBare) {
      menu.close();
      panels.close();
    }
    connection.isDisabled = fieldset.disabled = isDisabled;
    setAttributes(root, { "data-bare": isBare, "data-exported": isExported });
    sentence.el.style.removeProperty("min-height");
    pointer.settle();
    assist.isPointingAllowed = !isDisabled;
    assist.paint();
    // The focus stays in the widget, or the next keys would go to the notebook.
    if (hadFocus && isDisabled) root.focus({ preventScroll: true });
    else if (hadFocus && !isShown(hadFocus)) table.focus();
  }

  function hasControls(): boolean {
    return model.get("controls") !== false;
  }

  /** A control that goes away would drop the focus into the notebook, and the next key with it. */
  function passFocusOn(gone: Element): void {
    const afterChoice = gone.matches("[data-choice]") ? [controls.buttons.play_on] : [];
    const next = [...frame.contextButtons, ...afterChoice].find(isShown);
    if (next) next.focus({ preventScroll: true });
    else table.focus();
  }

  function receiveReply(message: unknown): void {
    const reply = message as Reply | null;
    if (reply?.view === connection.clientId) frame.receive?.(reply);
  }

  handleKeys(root, table, {
    controls,
    options,
    hasControls,
    isDisabled: () => connection.isDisabled,
    toggleKeys: () => parts.keysButton.click(),
    close: () => menu.close() || panels.close(),
  });
  ignoreSecondClicks(root);
  keepHostMenuAway(root);
  followAppearance(root, model, signal);
  listen(model, "change:snapshot", receiveSnapshot, signal);
  listen(model, "msg:custom", receiveReply, signal);
  listen(model, "change:controls", paintMode, signal);
  listen(model, "change:disabled", paintMode, signal);
  listen(model, "change:layout", () => applyNewLayout(model, host), signal);
  keepGreatestHeight(sentence.el, signal);
  fitToHost(host, root, panels.el, signal);
  presence.sayHello();
  receiveSnapshot();
  paintMode();
  return root;
}
