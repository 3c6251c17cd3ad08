// One row of cells for each step, which draws a reduction or a scan as the tree that it is.
/** @import {View} from "trace/types.js" */
import { forEachCell, numberedCell, numberOf } from "trace/cells.js";
import { fill, html } from "trace/dom.js";
import { glyphsOf } from "trace/glyphs.js";
import { gridPicture } from "trace/grid_picture.js";
import { actionBits } from "trace/marks.js";

const fewestBarriers = 3;
const mostSteps = 24;
const mostCells = 64;

/**
 * The stretch of `most` that holds `at`.
 * @param {number} at
 * @param {number} most
 * @param {number} extent
 */
function stretch(at, most, extent) {
  const first = Math.max(0, Math.min(at - (at % most), extent - most));
  return Array.from({ length: Math.min(most, extent) }, (_, index) => first + index);
}

/**
 * The one-dimensional shared array that the block uses in most steps.
 * @param {View} view
 */
function steppedSheet({ trace, state }) {
  let best;
  let mostUses = fewestBarriers - 1;
  for (const sheet of trace.sheets.filter((it) => it.space === "shared" && it.sides.length === 1)) {
    const uses = state.block?.requests.filter((it) => it.parts[0].array?.sheet === sheet);
    const steps = new Set(uses?.map((it) => it.step)).size;
    if (steps > mostUses) [best, mostUses] = [sheet, steps];
  }
  return best;
}

/** @param {View} view */
export function drawSteps(view) {
  const { state, current, update } = view;
  const { block, step } = state;
  const sheet = steppedSheet(view);
  if (!block || !sheet) return fill("steps-panel");
  const picked = state.cell?.sheet === sheet ? numberOf(state.cell) : -1;
  let anchor = picked;
  if (current) {
    forEachCell(current, (_, cell) => {
      if (anchor < 0 && cell.sheet === sheet) anchor = numberOf(cell);
    });
  }
  const rows = stretch(Math.max(step, 0), mostSteps, block.barriers.length + 1);
  const cols = stretch(Math.max(anchor, 0), mostCells, sheet.cells);
  const deeds = rows.map(() => new Uint8Array(cols.length));
  for (const request of block.requests) {
    const row = deeds[request.step - rows[0]];
    if (!row) continue;
    forEachCell(request, (_, cell) => {
      if (cell.sheet === sheet) row[numberOf(cell) - cols[0]] |= actionBits[request.action];
    });
  }
  /** @type {(row: number, col: number) => void} */
  const pick = (row, col) =>
    update({
      step: Math.max(0, Math.min(row, block.barriers.length)),
      cell: numberedCell(sheet, Math.max(0, Math.min(col, sheet.cells - 1))),
      line: 0,
    });
  const { element } = gridPicture({
    id: "steps",
    label: `${sheet.name}, step by step`,
    rows,
    cols,
    size: 12,
    rowLabel: (row) => `${row === step ? "▸ " : ""}step ${row + 1}`,
    look: (row, col) => ({
      glyphs: ["cell", ...glyphsOf(deeds[row - rows[0]][col - cols[0]], "")],
    }),
    cursor: picked >= 0 ? { row: step, col: picked } : undefined,
    pins: [],
    pick,
    move: (down, right) => pick(step + down, Math.max(anchor, 0) + right),
  });
  const cells = `cells ${cols[0]}–${cols.at(-1)} of ${sheet.cells}`;
  return fill(
    "steps-panel",
    html(
      "h2",
      {},
      html("code", {}, sheet.name),
      " from barrier to barrier ",
      html("span", { class: "aside" }, `the whole block, ${cells}`),
    ),
    element,
  );
}
