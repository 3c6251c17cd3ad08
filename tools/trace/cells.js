// From byte offsets to cells, and what is known of a cell.
/** @import {Block, Cell, Part, Request, Sheet, Touch, Trace} from "trace/types.js" */
import { forEachLane } from "trace/recording.js";

/**
 * A cell may lie outside its sheet.
 * @param {Request} request
 * @param {(lane: number, cell: Cell, part: Part) => void} visit
 */
export function forEachCell(request, visit) {
  forEachLane(request, (lane, offset, { sheet, row }, part) => {
    if (!sheet) return;
    const last = Math.floor((offset + request.bytes - 1) / sheet.elementBytes);
    for (let index = Math.floor(offset / sheet.elementBytes); index <= last; index++) {
      const drawnRow = row ?? Math.floor(index / sheet.stride);
      const col = row === undefined ? index - drawnRow * sheet.stride : index;
      visit(lane, { sheet, row: drawnRow, col }, part);
    }
  });
}

/**
 * @param {Cell | undefined} one
 * @param {Cell | undefined} other
 */
export function isSameCell(one, other) {
  return !!one && one.sheet === other?.sheet && one.row === other.row && one.col === other.col;
}

/**
 * @param {Cell} cell
 * @returns {"cell" | "padding" | "outside"}
 */
export function groundOf({ sheet, row, col }) {
  if (row < 0 || row >= sheet.rows || col < 0 || col >= sheet.cols) return "outside";
  if (sheet.usedCols !== undefined) return col < sheet.usedCols ? "cell" : "padding";
  const length = sheet.rowStarts
    ? sheet.rowStarts[row + 1] - sheet.rowStarts[row]
    : sheet.cells - row * sheet.stride;
  return col < length ? "cell" : "outside";
}

/**
 * Its number among the buffer's cells, padding aside; -1 if it is none of them.
 * @param {Cell} cell
 */
export function numberOf(cell) {
  const { sheet, row, col } = cell;
  if (groundOf(cell) !== "cell") return -1;
  return (sheet.rowStarts?.[row] ?? row * (sheet.usedCols ?? sheet.stride)) + col;
}

/**
 * @param {Sheet} sheet
 * @param {number} number
 * @returns {Cell}
 */
export function numberedCell(sheet, number) {
  const width = sheet.usedCols ?? sheet.stride;
  const starts = sheet.rowStarts;
  const row = starts ? starts.findIndex((start) => start > number) - 1 : Math.floor(number / width);
  return { sheet, row, col: number - (starts ? starts[row] : row * width) };
}

/** @param {Cell} cell */
export function faultOf(cell) {
  const { sheet, row, col } = cell;
  if (sheet.changedPadding?.has(row * sheet.stride + col)) return "wrong";
  return sheet.faults?.[numberOf(cell)];
}

/**
 * As a pointer to the first cell would index it: "in[66]".
 * @param {Cell} cell
 */
export function flatName({ sheet, row, col }) {
  if (sheet.rowStarts) return `${sheet.name}[${row}][${col}]`;
  return `${sheet.name}[${row * sheet.stride + col}]`;
}

/**
 * By row and column where it has them: "in[2][0]".
 * @param {Cell} cell
 */
export function cellName(cell) {
  const { sheet, row, col } = cell;
  const isOutside = groundOf(cell) === "outside";
  if (sheet.sides.length === 0 && !isOutside) return `*${sheet.name}`;
  if (sheet.rowStarts || row < 0 || (isOutside && sheet.buffer)) return flatName(cell);
  if (sheet.usedCols !== undefined) return `${sheet.name}[${row}][${col}]`;
  let index = row * sheet.stride + col;
  let subscripts = "";
  for (const side of sheet.sides.slice(1).reverse()) {
    subscripts = `[${index % side}]${subscripts}`;
    index = Math.floor(index / side);
  }
  return `${sheet.name}[${index}]${subscripts}`;
}

/**
 * Each block has its own copy of it.
 * @param {Sheet} sheet
 */
export function isPerBlock(sheet) {
  return sheet.space === "shared" || sheet.space === "local";
}

/**
 * Every recorded access to a cell, by launch, block and step.
 * @param {Trace} trace
 * @param {Cell} cell
 * @param {Block | undefined} block Whose shared memory is meant.
 */
export function touchesOf(trace, cell, block) {
  const blocks = trace.launches.flatMap((launch) => launch.blocks);
  /** @type {Touch[]} */
  const touches = [];
  for (const each of blocks.filter((it) => it === block || !isPerBlock(cell.sheet))) {
    for (const request of each.requests) {
      if (!request.parts.some((part) => part.array?.sheet === cell.sheet)) continue;
      forEachCell(request, (lane, touched) => {
        if (isSameCell(touched, cell)) touches.push({ request, thread: request.warp * 32 + lane });
      });
    }
  }
  return touches;
}
