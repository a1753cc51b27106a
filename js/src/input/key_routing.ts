/** Decides who gets a key that is pressed inside the widget: the table, a control or the host. */

export type Keystroke = Pick<
  KeyboardEvent,
  "key" | "code" | "shiftKey" | "ctrlKey" | "metaKey" | "altKey"
>;

/**
 * What has the focus, by the keys that it needs for itself. "text" is a field to type in, and needs
 * them all. "arrows" is a list, a slider or a read-only text. "other" needs only Enter and Space.
 */
export type FocusKind = "text" | "arrows" | "other";

export type Route =
  /** The browser's own behaviour: typing, moving through a list, or Tab. */
  | { to: "browser" }
  /** A chord such as Ctrl+S. */
  | { to: "host" }
  | { to: "table"; key: string };

export function routeKey(stroke: Keystroke, focus: FocusKind): Route {
  const key = keyName(stroke);
  const hasControl = stroke.ctrlKey || stroke.metaKey;
  const isUndoChord = hasControl && !stroke.altKey && (key === "z" || key === "y");
  if (key === "tab") return { to: "browser" };
  if ((hasControl || stroke.altKey) && !isUndoChord) return { to: "host" };
  if (key === "escape") return { to: "table", key };
  if (focus === "text") return { to: "browser" };
  if (isUndoChord) return { to: "table", key: key === "z" && !stroke.shiftKey ? "u" : "y" };
  // Every character is the table's, since a list would jump to the entry that starts with it.
  if (focus === "arrows" && !isCharacter(key)) return { to: "browser" };
  return { to: "table", key };
}

export const isCharacter = (key: string): boolean => key.length === 1 && key !== " ";

/** The key in lower case. On a layout with no Latin letters or plain digits, that of its place. */
function keyName({ key, code, shiftKey }: Keystroke): string {
  const isForeignLetter = code.startsWith("Key") && /^[^ -~]+$/.test(key);
  const isDigit = code.startsWith("Digit") && !shiftKey;
  return (isForeignLetter || isDigit ? code.slice(-1) : key).toLowerCase();
}
