// The shape that stands for each thing on a cell. No two differ by colour alone.
import { svg } from "trace/dom.js";
import { actionBits } from "trace/marks.js";

/** @typedef {(x: number, y: number, size: number) => string} Shape A path around a centre. */

/** @type {(scale: number) => Shape} */
const square = (scale) => (x, y, size) => {
  const side = size * scale;
  return `M${x - side / 2} ${y - side / 2}h${side}v${side}h${-side}z`;
};

/** @type {(scale: number) => Shape} */
const disc = (scale) => (x, y, size) => {
  const r = (size * scale) / 2;
  return `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
};

/** @type {(...corners: number[][]) => Shape} */
const line =
  (...corners) =>
  (x, y, size) =>
    `M${corners.map(([dx, dy]) => `${x + dx * size} ${y + dy * size}`).join("L")}`;

const slash = line([-0.3, 0.3], [0.3, -0.3]);
const backslash = line([-0.3, -0.3], [0.3, 0.3]);
const diamond = line([0, -0.46], [0.46, 0], [0, 0.46], [-0.46, 0]);
const triangle = line([0, -0.36], [0.38, 0.32], [-0.38, 0.32]);

/**
 * By their classes in pictures.css, from the bottom up.
 * @type {Record<string, Shape>}
 */
const shapes = {
  cell: square(0.9),
  padding: line([-0.2, 0], [0.2, 0]),
  faulty: square(0.9),
  refused: square(0.72),
  "faint write": square(0.5),
  "faint read": disc(0.42),
  "faint inner": disc(0.3),
  "faint atomic": diamond,
  "faint other": triangle,
  busy: disc(0.36),
  write: square(0.9),
  read: disc(0.84),
  inner: disc(0.56),
  atomic: diamond,
  other: triangle,
  wrong: (x, y, size) => slash(x, y, size) + backslash(x, y, size),
  unwritten: slash,
  stray: square(1),
  "edge top": line([-0.5, -0.5], [0.5, -0.5]),
  "edge bottom": line([-0.5, 0.5], [0.5, 0.5]),
  "edge left": line([-0.5, -0.5], [-0.5, 0.5]),
  "edge right": line([0.5, -0.5], [0.5, 0.5]),
  outlined: square(1),
};

/**
 * The glyphs for some `actionBits`. A cell that is read and written has a disc in its square.
 * @param {number} bits
 * @param {"" | "faint "} weight
 */
export function glyphsOf(bits, weight) {
  const names = [];
  if (bits & actionBits.write) names.push("write");
  if (bits & actionBits.read) names.push(bits & actionBits.write ? "inner" : "read");
  if (bits & actionBits.atomic) names.push("atomic");
  if (bits === actionBits.print) names.push("other");
  return names.map((name) => weight + name);
}

/** Gathers glyphs into one path of each kind, since a picture has thousands. */
export class GlyphLayers {
  /** @type {Map<string, string[]>} */
  #paths = new Map(Object.keys(shapes).map((name) => [name, []]));

  /**
   * @param {string[]} names
   * @param {number} x
   * @param {number} y
   * @param {number} size
   */
  add(names, x, y, size) {
    for (const name of names) this.#paths.get(name)?.push(shapes[name](x, y, size));
  }

  elements() {
    return [...this.#paths]
      .filter(([, paths]) => paths.length > 0)
      .map(([name, paths]) =>
        svg("path", { class: name, d: paths.join(""), "data-count": paths.length }),
      );
  }
}

/**
 * A glyph to stand in a line of text.
 * @param {string[]} names
 */
export function icon(names) {
  const layers = new GlyphLayers();
  layers.add(names, 6, 6, 11);
  const attributes = { class: "icon", viewBox: "0 0 12 12", "aria-hidden": true };
  return svg("svg", attributes, ...layers.elements());
}
