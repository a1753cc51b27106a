/** Where the marks of the timeline go. */

const MARK_PIXELS = 14;

/**
 * For each move number, a position from 0 to 1 along a timeline of `length` moves that is `width`
 * pixels wide. Marks that would cover each other are moved to stand side by side.
 */
export function markPositions(moves: number[], length: number, width: number): number[] {
  const gap = 1 / Math.max(width / MARK_PIXELS - 1, moves.length);
  let previous = -gap;
  return moves.map((move, index) => {
    const latest = 1 - (moves.length - 1 - index) * gap;
    previous = Math.min(Math.max(move / length, previous + gap), latest);
    return previous;
  });
}
