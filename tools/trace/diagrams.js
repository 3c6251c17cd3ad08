// A warp's 32 lanes falling on sectors or on banks. In both, the empty boxes are what is wasted.
/** @import {Request, TracedArray} from "trace/types.js" */
import { bankBytes, bankCount, sectorBytes } from "trace/costs.js";
import { svg } from "trace/dom.js";
import { forEachLane } from "trace/recording.js";

const left = 46;
const pitch = 10;
const box = pitch - 1.5;
const lanesTop = 11;
const targetsTop = 42;
const tallest = 64;
const width = left + 32 * pitch + 2;

/** @type {(name: string, x: number, y: number, wide: number, high: number) => SVGElement} */
const rect = (name, x, y, wide, high) =>
  svg("rect", { class: name, x, y, width: wide, height: high });
/** @type {(name: string, x: number, y: number, text: string) => SVGElement} */
const label = (name, x, y, text) => svg("text", { class: `axis ${name}`, x, y }, text);
/** @param {number} column */
const columnLeft = (column) => left + column * pitch;

/**
 * @param {Request} request
 * @param {number} pickedLane -1 for none.
 * @param {Map<number, number>} columnOfLane
 * @param {number} height Of the targets.
 * @param {SVGElement[]} targets
 */
function diagram(request, pickedLane, columnOfLane, height, targets) {
  const refused = request.parts.reduce((all, it) => all | (it.isRefused ? it.lanes : 0), 0);
  const lanes = Array.from({ length: 32 }, (_, lane) => {
    const state =
      (refused >>> lane) & 1 ? "refused" : (request.lanes >>> lane) & 1 ? "used" : "idle";
    return rect(`lane ${state}`, columnLeft(lane), lanesTop, box, box);
  });
  const wires = [...columnOfLane].map(([lane, column]) => {
    const [from, to] = [columnLeft(lane) + box / 2, columnLeft(column) + box / 2];
    const middle = (lanesTop + box + targetsTop) / 2;
    const d = `M${from} ${lanesTop + box}C${from} ${middle} ${to} ${middle} ${to} ${targetsTop}`;
    return svg("path", { class: lane === pickedLane ? "wire picked" : "wire", d });
  });
  const numbers = pickedLane >= 0 ? [pickedLane] : [0, 8, 16, 24, 31];
  const bottom = targets.length > 0 ? targetsTop + height + 2 : lanesTop + pitch;
  return svg(
    "svg",
    { class: `diagram ${request.action}s`, viewBox: `0 0 ${width} ${bottom}`, "aria-hidden": true },
    label("row", left - 6, lanesTop + box / 2, "lanes"),
    ...numbers.map((lane) => label("", columnLeft(lane) + box / 2, 5, `${lane}`)),
    ...wires,
    ...lanes,
    ...targets,
  );
}

/**
 * Only who takes part.
 * @param {Request} request
 * @param {number} pickedLane
 */
export function laneDiagram(request, pickedLane) {
  return diagram(request, pickedLane, new Map(), 0, []);
}

/**
 * Each sector is a column of 32 bytes, in the order of their addresses.
 * @param {Request} request
 * @param {number} pickedLane
 */
export function sectorDiagram(request, pickedLane) {
  /** @type {{array: TracedArray, number: number, lanes: number[], starts: Set<number>}[]} */
  const sectors = [];
  forEachLane(request, (lane, offset, array, part) => {
    if (part.isRefused) return;
    const number = Math.floor(offset / sectorBytes);
    let sector = sectors.find((it) => it.array === array && it.number === number);
    if (!sector) {
      sector = { array, number, lanes: [], starts: new Set() };
      sectors.push(sector);
    }
    sector.lanes.push(lane);
    sector.starts.add(offset % sectorBytes);
  });
  sectors.sort((one, other) => (one.array === other.array ? one.number - other.number : 0));
  const byteHeight = 1.5;
  const height = sectorBytes * byteHeight;
  const first = (32 - sectors.length) / 2;
  const columnOfLane = new Map();
  const targets = sectors.flatMap(({ lanes, starts }, index) => {
    for (const lane of lanes) columnOfLane.set(lane, first + index);
    const x = columnLeft(first + index);
    const high = request.bytes * byteHeight - 0.7;
    return [
      rect("sector", x, targetsTop, box, height),
      ...[...starts].map((at) => rect("used", x, targetsTop + at * byteHeight + 0.35, box, high)),
    ];
  });
  if (targets.length > 0) targets.push(label("row", left - 6, targetsTop + height / 2, "sectors"));
  return diagram(request, pickedLane, columnOfLane, height, targets);
}

/**
 * Each bank is a column, and serves one of its words in each row.
 * @param {Request} request
 * @param {number} pickedLane
 */
export function bankDiagram(request, pickedLane) {
  const banks = Array.from({ length: bankCount }, () => new Set());
  const columnOfLane = new Map();
  forEachLane(request, (lane, offset, array, part) => {
    if (part.isRefused) return;
    const first = Math.floor((array.start + offset) / bankBytes);
    columnOfLane.set(lane, first % bankCount);
    for (let word = first; word < first + request.bytes / bankBytes; word++) {
      banks[word % bankCount].add(word);
    }
  });
  const depth = Math.max(...banks.map((words) => words.size));
  if (depth === 0) return laneDiagram(request, pickedLane);
  const rowHeight = Math.min(pitch, tallest / depth);
  const high = rowHeight * 0.8;
  const targets = banks.flatMap((words, bank) =>
    Array.from({ length: depth }, (_, row) => {
      const name = row < words.size ? "word used" : "word";
      return rect(name, columnLeft(bank), targetsTop + row * rowHeight, box, high);
    }),
  );
  const bottom = targetsTop + depth * rowHeight;
  targets.push(label("row", left - 6, (targetsTop + bottom) / 2, "banks"));
  for (const bank of [0, 8, 16, 24, 31]) {
    targets.push(label("", columnLeft(bank) + box / 2, bottom + 6, `${bank}`));
  }
  return diagram(request, pickedLane, columnOfLane, depth * rowHeight + 10, targets);
}
