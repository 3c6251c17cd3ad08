// Decides how each buffer is drawn: as the matrix, the rows or the long row that it is.
/** @import {CaseBuffer, Sheet, TracedArray} from "trace/types.js" */

const warpSize = 32;
const longestUnwrapped = 66;
const widestElement = 16;
const mostNamesakesApart = 4;

/** @typedef {Pick<Sheet, "name" | "space" | "elements" | "elementBytes"> & Partial<Sheet>} Label */

/**
 * @param {Label} label
 * @param {number[]} sides
 * @returns {Sheet}
 */
function denseSheet(label, sides) {
  const cells = sides.reduce((product, side) => product * side, 1);
  const lastSide = sides.at(-1) ?? 1;
  const isThin = (lastSide === 1 || lastSide === cells) && cells > longestUnwrapped;
  const isWrapped = sides.length < 2 || isThin;
  const wrap = cells > 1100 ? 2 * warpSize : warpSize;
  const stride = isWrapped ? wrap : lastSide;
  const extent = { rows: Math.ceil(cells / stride), cols: Math.min(cells, stride) };
  return { id: 0, isAlwaysShown: false, sides, cells, stride, isWrapped, ...extent, ...label };
}

/**
 * @param {Label} label
 * @param {number[]} lengths
 * @returns {Sheet}
 */
function sheetOfRows(label, lengths) {
  const rowStarts = [0];
  for (const length of lengths) rowStarts.push(rowStarts[rowStarts.length - 1] + length);
  const cols = lengths.reduce((most, length) => Math.max(most, length), 1);
  const rows = lengths.length;
  const extent = { rows, cols, stride: cols, isWrapped: false, cells: rowStarts[rows] };
  return { ...denseSheet(label, [rows, cols]), ...extent, rowStarts };
}

/** @param {CaseBuffer} buffer */
function faultsOf(buffer) {
  const faults = new Array(buffer.faults.length > 0 ? buffer.cells : 0);
  for (const [first, count, fault] of buffer.faults) faults.fill(fault, first, first + count);
  return faults;
}

/**
 * The last is the one that holds the cells.
 * @param {CaseBuffer} buffer
 * @returns {Sheet[]}
 */
function sheetsOfBuffer(buffer) {
  const { name, elements, elementBytes, cells, cols, rowLengths } = buffer;
  const common = { name, space: buffer.onHost ? "host" : "global", isAlwaysShown: true };
  const label = { ...common, elements, elementBytes, buffer, faults: faultsOf(buffer) };
  if (rowLengths.length > 0) {
    const table = { ...common, elements: "row pointers", elementBytes: 8, isAlwaysShown: false };
    return [denseSheet(table, [rowLengths.length]), sheetOfRows(label, rowLengths)];
  }
  if (buffer.pitchBytes > 0) {
    const stride = buffer.pitchBytes / elementBytes;
    const extent = { rows: cells / cols, cols: stride, stride, usedCols: cols, isWrapped: false };
    const remark = `pitch ${buffer.pitchBytes} bytes`;
    const changedPadding = new Set(buffer.changedPadding);
    return [{ ...denseSheet(label, [cells / cols, cols]), ...extent, remark, changedPadding }];
  }
  if (buffer.isScalar) return [denseSheet(label, [])];
  return [denseSheet(label, cols > 0 ? [cells / cols, cols] : [cells])];
}

/**
 * Where the type is unknown or is a large struct, the width of the accesses stands in for it.
 * @param {TracedArray} array
 * @returns {Label}
 */
function labelOf({ name, space, elements, elementBytes, narrowest }) {
  const shown = name || `${space} memory`;
  if (elementBytes > 0 && elementBytes <= widestElement) {
    return { name: shown, space, elements, elementBytes };
  }
  const bytes = narrowest <= 8 ? narrowest : 4;
  const cells = bytes === 1 ? "bytes" : `cells of ${bytes} bytes`;
  return { name: shown, space, elements: cells, elementBytes: bytes };
}

/**
 * @param {TracedArray[]} arrays Several are drawn as the rows of one sheet.
 * @param {Sheet[]} given
 */
function ownSheet(arrays, given) {
  const [first] = arrays;
  const label = labelOf(first);
  const lengths = arrays.map((array) => Math.ceil(array.bytes / label.elementBytes));
  if (arrays.length > 1) {
    for (const [row, array] of arrays.entries()) array.row = row;
    return sheetOfRows({ ...label, remark: "an allocation to a row, in order of use" }, lengths);
  }
  const isDeclared = first.sides.length > 0 && first.sides.every((side) => side > 0);
  if (isDeclared && label.elementBytes === first.elementBytes)
    return denseSheet(label, first.sides);
  const twin = given.find((sheet) => sheet.cells === lengths[0] && sheet.sides.length === 2);
  if (!twin || first.space !== "global") return denseSheet(label, lengths);
  const layout = { stride: twin.sides[1], cols: twin.sides[1], rows: twin.sides[0] };
  if (twin.isWrapped) return denseSheet(label, lengths);
  return { ...denseSheet(label, lengths), ...layout, remark: `drawn as wide as ${twin.name}` };
}

/**
 * A few allocations from one line are buffers of their own. Many are the rows of one.
 * @param {TracedArray[]} namesakes
 */
function apartIfFew(namesakes) {
  if (namesakes.length === 1 || namesakes.length > mostNamesakesApart) return [namesakes];
  for (const [index, array] of namesakes.entries()) array.name += `#${index + 1}`;
  return namesakes.map((array) => [array]);
}

/**
 * Gives each array its sheet, and returns the sheets: inputs, the answer's own, then outputs.
 * @param {CaseBuffer[]} buffers
 * @param {TracedArray[]} arrays
 * @param {TracedArray[]} declared The same variables in `-G` code, which knows their types.
 */
export function makeSheets(buffers, arrays, declared) {
  const given = new Map(buffers.map((buffer) => [buffer.name, sheetsOfBuffer(buffer)]));
  /** @type {Map<string, TracedArray[]>} */
  const own = new Map();
  for (const array of arrays) {
    const [, name, row] = /^(.*?)(?:\[(\d+)\])?$/.exec(array.name) ?? [];
    const sheets = array.isGiven ? given.get(name) : undefined;
    if (sheets) {
      array.sheet = sheets.at(row === undefined ? 0 : -1);
      array.row = row === undefined ? undefined : Number(row);
      continue;
    }
    const same = declared.find((it) => it.name === array.name && it.kernel === array.kernel);
    if (same?.bytes === array.bytes) {
      const { elements, elementBytes, sides } = same;
      Object.assign(array, { elements, elementBytes, sides });
    }
    const key = array.kernel
      ? [array.kernel, array.space, array.name, array.start, array.bytes].join()
      : array.name;
    own
      .set(key, own.get(key) ?? [])
      .get(key)
      ?.push(array);
  }
  /** @param {boolean} isOutput */
  const sheetsOf = (isOutput) =>
    buffers.filter((it) => it.isOutput === isOutput).flatMap((it) => given.get(it.name) ?? []);
  const ownSheets = [...own.values()].flatMap(apartIfFew).map((group) => {
    const sheet = ownSheet(group, [...sheetsOf(false), ...sheetsOf(true)]);
    for (const array of group) array.sheet = sheet;
    return sheet;
  });
  const sheets = [...sheetsOf(false), ...ownSheets, ...sheetsOf(true)];
  for (const [id, sheet] of sheets.entries()) sheet.id = id;
  return sheets;
}
