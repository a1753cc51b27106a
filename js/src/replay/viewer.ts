/** A replay: the table's own parts, painted from recorded snapshots, with buttons to move on. */

import { bar, button, element, setAttributes, setText } from "../dom";
import { Options } from "../frame/options";
import { Panels } from "../frame/panels";
import { Sentence } from "../frame/sentence";
import { Timeline } from "../frame/timeline";
import { fitToHost } from "../host/fit";
import { followTheme } from "../host/theme";
import { _, currentLanguage, pgettext } from "../language";
import { Animator } from "../table/animator";
import { Table } from "../table/table";
import { type Recording, snapshotAt, stepFrom } from "./recording";

const MOVE_MS = 600;
/** A real choice has a longer sentence, and chances to compare. */
const CHOICE_MS = 4000;

export function showReplay(recording: Recording, host: HTMLElement): void {
  const { length, choices } = recording;
  let position = 0;
  /** The timer of the next move, while the replay is playing. */
  let timer = 0;

  // Nothing tells a plain page's script that its element has been removed.
  const { signal } = new AbortController();
  const table = new Table(signal);
  const animator = new Animator(table, signal);
  const sentence = new Sentence();
  const options = new Options(() => {});
  const timeline = new Timeline(jumpTo);
  const skip = element("input", "", { type: "checkbox" });
  // Translators: the buttons of a replay. Back and Forward go one move.
  const back = button(pgettext("replay", "Back"), () => step(-1));
  const forward = button(pgettext("replay", "Forward"), () => step(1));
  const play = button("", playOrPause, { "data-primary": true, "data-action": "pause" });
  const panels = new Panels(play);
  const rules = snapshotAt(recording, 0).rules.map((text) => element("li", "", {}, text));
  const tools = bar(
    "o-tools",
    back,
    play,
    forward,
    timeline.el,
    // Translators: a replay's checkbox, which leaves out the turns of the stock between two cards.
    element("label", "", {}, skip, _("Skip draws")),
    panels.toggleFor(_("Rules"), () => {
      return element("div", "", {}, recording.title, element("ol", "", {}, ...rules));
    }),
  );
  const choice = element("div", "o-footer-buttons", {}, options.el);
  const footer = element("div", "o-footer", {}, choice, sentence.el);
  const root = element(
    "div",
    "osmosis",
    {
      role: "group",
      "aria-label": _("A replay of Osmosis solitaire"),
      lang: currentLanguage(),
      tabindex: -1,
      "data-replay": true,
    },
    element("div", "o-frame", {}, tools, table.el, footer, panels.el),
  );

  function paint(): void {
    const snapshot = snapshotAt(recording, position);
    setAttributes(root, { "data-status": snapshot.status });
    // A screen reader would fall behind a replay that is playing.
    setAttributes(sentence.el, { "aria-live": timer ? "off" : null });
    table.paint(snapshot);
    sentence.paint(snapshot);
    options.paint(snapshot.options);
    timeline.paint(recording, position);
    animator.update(snapshot);
    for (const shown of [...table.el.querySelectorAll("button"), ...options.buttons]) {
      setAttributes(shown, { disabled: true });
    }
    setText(play, timer ? _("Pause") : pgettext("replay", "Play"));
    setAttributes(play, { "aria-disabled": length === 0 && "true" });
    setAttributes(back, { "aria-disabled": position === 0 && "true" });
    setAttributes(forward, { "aria-disabled": position === length && "true" });
  }

  /** Shows a position, and stops playing. */
  function jumpTo(moves: number): void {
    clearTimeout(timer);
    timer = 0;
    position = moves;
    paint();
  }

  function step(by: 1 | -1): void {
    jumpTo(stepFrom(recording, position, by, skip.checked));
  }

  /** Shows a position, and goes on from it after a while. */
  function playFrom(moves: number): void {
    position = moves;
    const goOn = () => playFrom(stepFrom(recording, position, 1, skip.checked));
    const wait = choices.includes(position) ? CHOICE_MS : MOVE_MS;
    timer = position < length ? setTimeout(goOn, wait) : 0;
    paint();
  }

  function playOrPause(): void {
    if (timer) jumpTo(position);
    else playFrom(position === length ? 0 : stepFrom(recording, position, 1, skip.checked));
  }

  root.onkeydown = (event) => {
    const keys: Record<string, () => void> = {
      ArrowLeft: () => step(-1),
      ArrowRight: () => step(1),
      Home: () => jumpTo(0),
      End: () => jumpTo(length),
      Escape: () => panels.close(),
    };
    const needsSpace = (event.target as Element).matches("button, [type=checkbox]");
    const action = event.key === " " && !needsSpace ? playOrPause : keys[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A slide show around the replay would turn its page.
    event.stopPropagation();
    action();
  };

  table.stats.el.append(table.stats.moves);
  host.append(root);
  followTheme(root, () => "auto", signal);
  fitToHost(host, root, panels.el, signal);
  paint();
  // Keys then work at once. In an iframe, this would take the focus from the page around it.
  if (host.style.height && window === top) root.focus({ preventScroll: true });
}
