// A grid of cells that can be clicked, or walked with the arrow keys.
import { svg } from "trace/dom.js";
import { GlyphLayers } from "trace/glyphs.js";

/**
 * @typedef {object} GridPicture
 * @property {string} id
 * @property {string} label
 * @property {number[]} rows Those to draw. NaN leaves a gap.
 * @property {number[]} cols
 * @property {number} size Of a cell, in pixels.
 * @property {(row: number) => string} rowLabel
 * @property {(row: number, col: number) => {glyphs: string[], text?: string}} look
 * @property {{row: number, col: number} | undefined} cursor
 * @property {{row: number, col: number, text: string}[]} pins
 * @property {(row: number, col: number) => void} pick
 * @property {(down: number, right: number) => void} move
 */

const top = 14;
const margin = 9;
const letterWidth = 5.6;
const smallestLabelledCell = 15;

/** @type {Record<string, number[]>} */
const moves = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-32, 0],
  PageDown: [32, 0],
  Home: [0, -32],
  End: [0, 32],
  Enter: [0, 0],
};

/**
 * Numbers stand at even distances, and after each gap.
 * @param {number[]} numbers
 * @param {number} every
 */
function labelled(numbers, every) {
  return [...numbers.entries()].filter(
    ([at, number]) => number % every === 0 || Number.isNaN(numbers[at - 1]),
  );
}

/** @param {GridPicture} picture */
export function gridPicture(picture) {
  const { rows, cols, size, cursor } = picture;
  const rowLabels = labelled(rows, size >= 12 ? 1 : rows.length > 12 ? 8 : 2);
  const longest = Math.max(1, ...rowLabels.map(([, row]) => picture.rowLabel(row).length));
  const left = 5 + longest * letterWidth;
  const width = left + cols.length * size + margin;
  const height = top + rows.length * size + margin;
  /** @param {number} at */
  const x = (at) => left + (at + 0.5) * size;
  /** @param {number} at */
  const y = (at) => top + (at + 0.5) * size;

  const layers = new GlyphLayers();
  const texts = [];
  for (const [down, row] of rows.entries()) {
    for (const [across, col] of cols.entries()) {
      if (Number.isNaN(row + col)) continue;
      const { glyphs, text } = picture.look(row, col);
      layers.add(glyphs, x(across), y(down), size);
      if (!text || size < smallestLabelledCell) continue;
      texts.push(svg("text", { class: "in-cell", x: x(across), y: y(down) }, text));
    }
  }
  for (const [at, row] of rowLabels) {
    texts.push(svg("text", { class: "axis row", x: left - 3, y: y(at) }, picture.rowLabel(row)));
  }
  for (const [at, col] of labelled(cols, size >= 20 && cols[0] < 90 ? 1 : 8)) {
    texts.push(svg("text", { class: "axis", x: x(at), y: top - 7 }, `${col}`));
  }

  /** @param {{row: number, col: number}} cell */
  const centreOf = ({ row, col }) =>
    rows.includes(row) && cols.includes(col) ? [x(cols.indexOf(col)), y(rows.indexOf(row))] : [];
  const rings = picture.pins.map((pin) => {
    const [cx, cy] = centreOf(pin);
    return cx !== undefined && pinAt(cx, cy, size, pin.text, cx > width - 40 && cx > 40);
  });
  const isRinged = picture.pins.some((it) => it.row === cursor?.row && it.col === cursor.col);
  const [cursorX, cursorY] = cursor && !isRinged ? centreOf(cursor) : [];
  const reach = size / 2 + 2;
  const frame = { x: cursorX - reach, y: cursorY - reach, width: 2 * reach, height: 2 * reach };

  const element = svg(
    "svg",
    {
      id: picture.id,
      class: "grid",
      viewBox: `0 0 ${width} ${height}`,
      width,
      tabindex: 0,
      role: "application",
      "aria-label": `${picture.label}. Arrow keys pick a cell.`,
      click: (/** @type {MouseEvent} */ event) => {
        const box = element.getBoundingClientRect();
        const scale = width / box.width;
        const row = rows[Math.floor(((event.clientY - box.top) * scale - top) / size)];
        const col = cols[Math.floor(((event.clientX - box.left) * scale - left) / size)];
        if (!Number.isNaN(row + col)) picture.pick(row, col);
      },
      keydown: (/** @type {KeyboardEvent} */ event) => {
        const move = moves[event.key];
        if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
        event.preventDefault();
        picture.move(move[0], move[1]);
      },
    },
    ...layers.elements(),
    ...texts,
    cursorX !== undefined && svg("rect", { class: "cursor", rx: 2, ...frame }),
    ...rings,
  );
  return { element, width };
}

/**
 * A ring round a cell, with the number of its finding.
 * @param {number} cx
 * @param {number} cy
 * @param {number} size
 * @param {string} text
 * @param {boolean} leansLeft
 */
function pinAt(cx, cy, size, text, leansLeft) {
  const r = size * 0.7 + 3;
  const away = (r + 6) * Math.SQRT1_2;
  const [x, y] = [cx + (leansLeft ? -away : away), cy - away];
  return svg(
    "g",
    { class: "pin" },
    svg("circle", { class: "ring", cx, cy, r }),
    svg("circle", { class: "tag", cx: x, cy: y, r: 7 }),
    svg("text", { x, y }, text),
  );
}
