/**
 * Keeps Jupyter's cell menu from opening over the table, where the next tap could delete the cell.
 *
 * A finger opens it by resting on a card, or by selecting a field's text. A right click away from a
 * field still does, for commands such as "Create New View".
 */
export function keepHostMenuAway(root: HTMLElement): void {
  let isMouse = true;
  const onPointerDown = ({ pointerType }: PointerEvent) => {
    isMouse = pointerType === "mouse";
  };
  root.addEventListener("pointerdown", onPointerDown, { capture: true });
  root.addEventListener("contextmenu", (event) => {
    if (!isMouse || (event.target as Element).matches(".o-field")) event.stopPropagation();
  });
}
