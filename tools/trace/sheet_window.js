// Chooses the rows and columns of a sheet that are drawn. A large sheet shows a window, which stays
// put until the cell of interest leaves it. Cells outside the buffer are drawn beside it.
/** @import {Cell, Sheet} from "trace/types.js" */
import { groundOf } from "trace/cells.js";

const axes = {
  row: { most: 66, window: 48, mostOutside: 3 },
  col: { most: 68, window: 64, mostOutside: 32 },
};

/** @type {Map<string, number>} */
const firstDrawn = new Map();

/**
 * @param {Sheet} sheet
 * @param {"row" | "col"} axis
 * @param {Cell | undefined} anchor
 * @param {Cell[]} strays
 */
function drawnAlong(sheet, axis, anchor, strays) {
  const extent = axis === "row" ? sheet.rows : sheet.cols;
  const { most, window, mostOutside } = axes[axis];
  const count = extent <= most ? extent : window;
  const key = `${sheet.id} ${axis}`;
  let first = firstDrawn.get(key) ?? 0;
  if (anchor && (anchor[axis] < first || anchor[axis] >= first + count)) {
    first = Math.max(0, Math.min(Math.floor(anchor[axis] / 16) * 16 - 16, extent - count));
    firstDrawn.set(key, first);
  }

  /** @param {number} at */
  const distance = (at) => Math.max(-at, at - extent + 1);
  const outside = [...new Set(strays.map((cell) => cell[axis]))].filter((at) => distance(at) > 0);
  outside.sort((one, other) => distance(one) - distance(other));
  const wanted = new Set(outside.slice(0, mostOutside));
  for (let at = first; at < first + count; at++) wanted.add(at);
  if (anchor) wanted.add(anchor[axis]);
  const drawn = [...wanted]
    .sort((one, other) => one - other)
    .flatMap((at, index, all) => (index > 0 && at > all[index - 1] + 1 ? [Number.NaN, at] : [at]));
  return { drawn, first, count, isPartial: count < extent };
}

/**
 * @param {Sheet} sheet
 * @param {Cell | undefined} anchor It is always drawn.
 * @param {Cell[]} touched
 */
export function windowOf(sheet, anchor, touched) {
  const strays = touched.filter((cell) => groundOf(cell) === "outside");
  const rows = drawnAlong(sheet, "row", anchor, strays);
  const cols = drawnAlong(sheet, "col", anchor, strays);
  const [rowSet, colSet] = [new Set(rows.drawn), new Set(cols.drawn)];
  /** @param {Cell} cell */
  const shows = (cell) => rowSet.has(cell.row) && colSet.has(cell.col);
  return { rows, cols, shows };
}
