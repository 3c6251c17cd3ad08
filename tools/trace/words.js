// The phrases that the parts of the page share. Threads are named as findings name them.
/** @import {Action, Block, Launch, Request} from "trace/types.js" */

/** @type {Record<Action, string>} */
export const presentTense = {
  read: "reads",
  write: "writes",
  atomic: "updates",
  print: "prints",
  shuffle: "shuffles",
};

/** @param {number} count */
export function figure(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const plural = noun.endsWith("ch") ? `${noun}es` : `${noun}s`;
  return `${figure(count)} ${count === 1 ? noun : plural}`;
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {number[]} size */
export function volume([x, y, z]) {
  return x * y * z;
}

/**
 * @param {number[]} size
 * @param {number[]} position
 */
export function indexAt(size, [x, y, z]) {
  return x + size[0] * (y + size[1] * z);
}

/** @param {number[]} size */
function axesOf(size) {
  return Math.max(size.findLastIndex((side) => side > 1) + 1, 1);
}

/**
 * @param {number[]} size
 * @param {number} index
 */
export function coordinates(size, index) {
  const [x, y] = size;
  const position = [index % x, Math.floor(index / x) % y, Math.floor(index / x / y)];
  return axesOf(size) === 1 ? `${index}` : `(${position.slice(0, axesOf(size)).join(",")})`;
}

/** @param {number[]} size */
export function shapeName(size) {
  return size.slice(0, axesOf(size)).join(" × ");
}

/** @param {Block} block */
export function blockName(block) {
  return `block ${coordinates(block.launch.grid, block.index)}`;
}

/**
 * @param {Block} block
 * @param {number} thread
 */
export function threadName(block, thread) {
  return `thread ${coordinates(block.launch.blockDim, thread)} of ${blockName(block)}`;
}

/** @param {Launch} launch */
export function warpCount(launch) {
  return Math.ceil(volume(launch.blockDim) / 32);
}

/** @param {number} line */
export function lineName(line) {
  return line > 0 ? `line ${line}` : "a line of another file";
}

/** @param {Request} request */
export function targetName(request) {
  const names = request.parts.map(({ array }) =>
    array?.sheet?.elements === "row pointers" ? `${array.name}'s table` : array?.sheet?.name,
  );
  return [...new Set(names)].filter(Boolean).join(" and ");
}
