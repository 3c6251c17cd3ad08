// Draws the buffers, with what the pick does to them.
/** @import {Cell, Sheet, View} from "trace/types.js" */
/** @import {Marks} from "trace/marks.js" */
import { faultOf, groundOf, isPerBlock, numberedCell } from "trace/cells.js";
import { button, fill, html } from "trace/dom.js";
import { glyphsOf } from "trace/glyphs.js";
import { gridPicture } from "trace/grid_picture.js";
import { windowOf } from "trace/sheet_window.js";
import { counted, figure } from "trace/words.js";

const mostSheets = 24;

/**
 * The sides on which the buffer ends at this cell.
 * @param {Cell} cell
 */
function edgesOf(cell) {
  if (groundOf(cell) === "outside") return [];
  const { row, col } = cell;
  const beyond = {
    top: { row: row - 1 },
    bottom: { row: row + 1 },
    left: { col: col - 1 },
    right: { col: col + 1 },
  };
  return Object.entries(beyond)
    .filter(([, place]) => groundOf({ ...cell, ...place }) === "outside")
    .map(([side]) => `edge ${side}`);
}

/**
 * @param {Cell} cell
 * @param {Marks} marks
 * @param {boolean} isOverrun Then the buffer's border is drawn.
 */
function lookOf(cell, marks, isOverrun) {
  const mark = marks.at(cell);
  const fault = faultOf(cell);
  const glyphs = [groundOf(cell), ...(fault ? ["faulty", fault] : [])];
  if (isOverrun) glyphs.push(...edgesOf(cell));
  if (!mark) return { glyphs };
  if (mark.isRefused) glyphs.push("refused", mark.strong ? "stray" : "");
  if (mark.strong) glyphs.push(...glyphsOf(mark.strong, ""));
  else if (!fault && !mark.isRefused) glyphs.push(...glyphsOf(mark.faint, "faint "));
  if (mark.lanes.length > 0 && !mark.isRefused) glyphs.push("outlined");
  return { glyphs, text: mark.lanes.length === 1 && !fault ? `${mark.lanes[0]}` : undefined };
}

/**
 * In pixels. Kernels do not touch the host's buffers, so those stay small.
 * @param {Sheet} sheet
 * @param {number} rows
 * @param {number} cols
 */
function cellSize(sheet, rows, cols) {
  const fitting = Math.floor(Math.min(370 / cols, 270 / rows));
  const largest = rows <= 8 ? 24 : sheet.space === "host" ? 7 : 11;
  return Math.max(6, Math.min(fitting, largest));
}

/** @param {Sheet} sheet */
function description(sheet) {
  const isJagged = sheet.rowStarts && sheet.cells !== sheet.rows * sheet.cols;
  const shape = isJagged ? `${counted(sheet.rows, "row")} of` : sheet.sides.join(" × ") || "1";
  const elements = shape === "1" ? sheet.elements.replace(/s\b/, "") : sheet.elements;
  return [`${shape} ${elements}`, sheet.remark].filter(Boolean).join(", ");
}

/** @param {Sheet} sheet */
function verdictOn({ buffer }) {
  if (buffer?.isOutput && !buffer.isReturned) return "The call ended before this was read back.";
  if (!buffer?.faultCount) return "";
  const marked = buffer.faults.reduce((sum, run) => sum + run[1], 0);
  const isAllUnwritten = buffer.faults.every((run) => run[2] === "unwritten");
  const what = buffer.isOutput ? (isAllUnwritten ? "never written" : "wrong") : "changed";
  const rest = marked < buffer.faultCount ? `; the first ${figure(marked)} are marked` : "";
  return `${figure(buffer.faultCount)} of ${counted(buffer.cells, "cell")} ${what}${rest}.`;
}

/**
 * @param {Sheet} sheet
 * @param {ReturnType<typeof windowOf>} window
 * @param {number} hidden
 * @param {(row: number, col: number) => void} pickNear
 */
function windowNote(sheet, { rows, cols }, hidden, pickNear) {
  /** @type {(id: string, text: string, row: number, col: number) => HTMLElement} */
  const pan = (id, text, row, col) =>
    button(
      `pan-${sheet.id}-${id}`,
      { "aria-label": `Look ${id}`, click: () => pickNear(row, col) },
      text,
    );
  /** @type {(axis: typeof rows, scale: number) => string} */
  const span = ({ first, count }, scale) =>
    `${figure(first * scale)}–${figure(Math.min((first + count) * scale, sheet.cells) - 1)}`;
  const parts = [];
  if (rows.isPartial) {
    parts.push(
      pan("up", "↑", rows.first - 16, cols.first),
      pan("down", "↓", rows.first + rows.count + 15, cols.first),
      sheet.isWrapped ? ` Cells ${span(rows, sheet.stride)}. ` : ` Rows ${span(rows, 1)}. `,
    );
  }
  if (cols.isPartial) {
    parts.push(
      pan("left", "←", rows.first, cols.first - 16),
      pan("right", "→", rows.first, cols.first + cols.count + 15),
      ` Columns ${span(cols, 1)}. `,
    );
  }
  if (hidden > 0) parts.push(`${counted(hidden, "more marked cell")} out of view.`);
  return parts.length > 0 && html("p", { class: "aside window" }, ...parts);
}

/**
 * @param {View} view
 * @param {Sheet} sheet
 * @param {Marks} marks
 */
function sheetFigure({ trace, state, update }, sheet, marks) {
  const all = marks.on(sheet);
  const cursor = state.cell?.sheet === sheet ? state.cell : undefined;
  const isOverrun = all.some((it) => groundOf(it.cell) === "outside");
  const firstFault = sheet.buffer?.faults[0];
  const anchor =
    cursor ??
    (all.find((it) => it.lanes.length > 0) ?? all.find((it) => it.strong) ?? all[0])?.cell ??
    (firstFault && numberedCell(sheet, firstFault[0]));
  const window = windowOf(
    sheet,
    anchor,
    all.map((mark) => mark.cell),
  );
  const [rows, cols] = [window.rows.drawn, window.cols.drawn];
  /** @type {(row: number, col: number) => void} */
  const pick = (row, col) => {
    const cell = { sheet, row, col };
    if (groundOf(cell) !== "outside" || marks.at(cell)) update({ cell });
  };
  /** @type {(row: number, col: number) => void} */
  const pickNear = (row, col) => {
    /** @type {(at: number, extent: number) => number} */
    const inside = (at, extent) => Math.max(0, Math.min(at, extent - 1));
    const near = { sheet, row: inside(row, sheet.rows), col: inside(col, sheet.cols) };
    update({ cell: marks.at({ sheet, row, col }) ? { sheet, row, col } : near });
  };
  const { element, width } = gridPicture({
    id: `sheet-${sheet.id}`,
    label: `${sheet.name}, ${description(sheet)}`,
    rows,
    cols,
    size: cellSize(sheet, rows.length, cols.length),
    rowLabel: (row) => `${sheet.isWrapped ? row * sheet.stride : row}`,
    look: (row, col) => lookOf({ sheet, row, col }, marks, isOverrun),
    cursor,
    pins: trace.spots.flatMap(({ cell, block }, index) =>
      cell?.sheet === sheet && (block === state.block || !isPerBlock(sheet))
        ? [{ ...cell, text: `${index + 1}` }]
        : [],
    ),
    pick,
    move: (down, right) =>
      cursor
        ? pickNear(cursor.row + down, cursor.col + right)
        : pickNear(anchor?.row ?? 0, anchor?.col ?? 0),
  });
  const hidden = all.filter((it) => (it.strong || it.isRefused) && !window.shows(it.cell)).length;
  return html(
    "figure",
    { class: "sheet", style: `--width: ${width}px`, "data-name": sheet.name },
    html(
      "figcaption",
      {},
      html("code", {}, sheet.name),
      html("span", { class: `space ${sheet.space}` }, sheet.space),
      html("span", { class: "aside" }, description(sheet)),
    ),
    element,
    !!verdictOn(sheet) && html("p", { class: "verdict" }, verdictOn(sheet)),
    windowNote(sheet, window, hidden, pickNear),
  );
}

/**
 * @param {View} view
 * @param {Marks} marks
 */
export function drawSheets(view, marks) {
  const used = new Set([...(view.state.block?.launch.arrays ?? [])].map((array) => array.sheet));
  const sheets = view.trace.sheets.filter((sheet) => sheet.isAlwaysShown || used.has(sheet));
  const shown = sheets.filter((sheet, at) => at < mostSheets || sheet.isAlwaysShown);
  const left = sheets.length - shown.length;
  fill(
    "sheets",
    ...shown.map((sheet) => sheetFigure(view, sheet, marks)),
    left > 0 && html("p", { class: "aside" }, `Not drawn: ${counted(left, "more array")}.`),
  );
}
