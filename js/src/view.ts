/** One view of a widget: puts the parts together, and paints each snapshot on them. */

import { counted, element, focused, setAttributes, setText } from "./dom";
import { Controls } from "./frame/controls";
import { CourseParts } from "./frame/course";
import { Panels } from "./frame/panels";
import { Sentence } from "./frame/sentence";
import { SessionParts } from "./frame/session";
import { Link } from "./host/link";
import { checkbox, followLooks, listen } from "./host/settings";
import { handleKeys, isShown, keyList } from "./input/keyboard";
import { Pointer } from "./input/pointer";
import type { Model } from "./snapshot";
import { Assist } from "./table/assist";
import { Motion } from "./table/motion";
import { Table } from "./table/table";

const bar = (className: string, ...parts: (Node | string)[]) =>
  element("div", `o-bar ${className}`, {}, ...parts);

export function createView(model: Model, signal: AbortSignal): HTMLElement {
  let snapshot = model.get("snapshot");
  const current = () => snapshot;
  const link = new Link(model, paint, signal);
  const table = new Table();
  const sentence = new Sentence();
  const panels = new Panels();
  const controls = new Controls(link.send);
  const motion = new Motion(table, signal);
  const pointer = new Pointer(table, link, motion, current);
  const assist = new Assist(table, current, sentence.showTip);
  const focusTable = () => table.piles.turn.el.focus({ preventScroll: true });
  const session = snapshot.session && new SessionParts(link, controls, focusTable, signal);
  const course = snapshot.course && new CourseParts(link.send);

  const [score, pass, moves] = [element("b"), element("span"), element("span")];
  const stats = bar("o-stats", score, pass, ...(session ? [moves, session.clock] : []));
  const setting = (trait: string, label: string) => checkbox(model, trait, label, signal);
  const offers = session
    ? controls.pick("review", "finish", "another")
    : controls.pick("answer", "next");
  const said = bar(
    "o-said",
    sentence.el,
    ...controls.pick("pause", "resume", "step", "stop"),
    ...offers,
  );
  const help = [panels.rulesButton, panels.keysButton];
  const root = element("div", "osmosis", {
    role: "group",
    "aria-label": "Osmosis solitaire",
    tabindex: -1,
  });
  const frame = root.appendChild(element("div", "o-frame"));
  if (session) {
    const winnable = setting("winnable_only", "Winnable deals only");
    const peeks = controls.pick("check", "show");
    frame.append(
      bar("", ...controls.pick("new"), ...session.dealFields, winnable, stats),
      table.el,
      bar(
        "",
        ...controls.pick("restart", "undo", "redo", "seek", "hint"),
        session.timeline,
        bar("", ...help),
      ),
      said,
      sentence.notice,
      bar(
        "o-footer",
        bar("", "Looks at hidden cards:", ...peeks),
        bar("o-end", setting("assist", "Assist"), setting("four_color", "Four colours")),
        bar("", ...controls.pick("copy"), session.tally),
      ),
    );
  } else if (course) {
    const assists = snapshot.course?.steps.length ? [setting("assist", "Assist")] : [];
    const tools = controls.pick("retry", "undo", "seek", "hint", "show");
    frame.append(
      bar("", ...course.navigation, stats),
      course.task,
      table.el,
      course.choices,
      said,
      bar("", ...tools, bar("o-end", ...assists, setting("four_color", "Four colours"), ...help)),
    );
  }
  frame.append(panels.el);
  panels.listKeys(keyList(root));

  function paint(): void {
    const hadFocus = focused(root);
    snapshot = model.get("snapshot");
    link.receive(snapshot);
    setAttributes(root, { "data-status": snapshot.status });
    table.paint(snapshot);
    pointer.settle();
    controls.paint(snapshot.controls);
    sentence.paint(snapshot, link.isSilent);
    assist.paint();
    panels.paintRules(snapshot.rules);
    setText(score, `${snapshot.score}/52`);
    setText(pass, snapshot.pass);
    setText(moves, counted(snapshot.moves, "move"));
    if (snapshot.session) session?.paint(snapshot.session, snapshot);
    if (snapshot.course) course?.paint(snapshot.course);
    motion.update(snapshot);
    // A control that goes away would drop the focus into the notebook, and the next key with it.
    if (hadFocus && (root.contains(hadFocus) || !hadFocus.isConnected) && !isShown(hadFocus)) {
      const next = [...said.querySelectorAll("button")].find(isShown) ?? table.piles.turn.el;
      next.focus({ preventScroll: true });
    }
  }

  function receiveCode(message: unknown): void {
    const { view, code } = (message ?? {}) as { view?: string; code?: string };
    const [opener] = controls.pick("copy");
    if (view === link.view && code && opener) panels.showCode(code, opener);
  }

  handleKeys(root, table, controls, panels);
  followLooks(root, model, signal);
  listen(model, "change:snapshot", paint, signal);
  listen(model, "msg:custom", receiveCode, signal);
  paint();
  link.greet();
  return root;
}
