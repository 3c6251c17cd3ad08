// Reads what the simulator recorded. tools/device/checks/trace/recording.hpp gives the format.
/** @import {Action, Block, Launch, Part, Request, TracedArray} from "trace/types.js" */

/** @type {Action[]} */
const actions = ["read", "write", "atomic", "print", "shuffle"];

class Reader {
  /** @type {Launch[]} */ launches = [];
  /** @type {TracedArray[]} */ arrays = [];
  /** @type {number[]} */ lineOfSite = [];
  /** @type {Block | undefined} */ block;
  isFull = false;

  /** @param {string} fileName */
  constructor(fileName) {
    this.fileName = fileName;
  }

  /** @param {any[]} record */
  add([tag, ...fields]) {
    if (typeof tag === "number") {
      this.addPart(actions[tag], fields);
    } else if (tag === "site") {
      this.lineOfSite[fields[0]] = fields[1] === this.fileName ? fields[2] : 0;
    } else if (tag === "array") {
      this.arrays[fields[0]] = { ...fields[1], narrowest: Number.POSITIVE_INFINITY };
    } else if (tag === "launch") {
      const [kernel, grid, blockDim] = fields;
      const number = this.launches.length;
      this.launches.push({ number, kernel, grid, blockDim, blocks: [], arrays: new Set() });
      this.block = undefined;
    } else if (tag === "block") {
      this.turnTo(fields[0]);
    } else if (tag === "barrier") {
      this.block?.barriers.push(this.lineOfSite[fields[0]]);
    } else {
      this.isFull ||= tag === "full";
      if (this.block) this.block.isCut = true;
    }
  }

  /** @param {number} index */
  turnTo(index) {
    const launch = this.launches[this.launches.length - 1];
    this.block = launch.blocks.find((block) => block.index === index);
    if (this.block) return;
    this.block = { launch, index, requests: [], barriers: [], isCut: false };
    launch.blocks.push(this.block);
  }

  /**
   * @param {Action} action
   * @param {number[]} fields
   */
  addPart(action, [warp, site, bytes, continues, number, refused, lanes, cost, detail, ...runs]) {
    const block = this.block;
    if (!block) return;
    const array = this.arrays[number];
    if (array) {
      array.narrowest = Math.min(array.narrowest, bytes);
      block.launch.arrays.add(array);
    }
    const line = this.lineOfSite[site];
    const step = block.barriers.length;
    let request = block.requests.at(-1);
    // The lanes of one printf are told one by one.
    const joins = request?.action === action && request.warp === warp && request.line === line;
    if (!request || !joins || request.lanes & lanes || !(continues || action === "print")) {
      request = { block, warp, step, line, action, bytes, lanes, cost: 0, detail: 0, parts: [] };
      block.requests.push(request);
    }
    request.lanes |= lanes;
    request.cost += cost;
    request.detail += detail;
    request.parts.push({ array, isRefused: refused !== 0, lanes, runs });
  }
}

/**
 * @param {string} text
 * @param {string} fileName Lines of other files become line 0.
 */
export function readRecording(text, fileName) {
  const reader = new Reader(fileName);
  for (const line of text.split("\n").filter(Boolean)) {
    try {
      reader.add(JSON.parse(line));
    } catch {
      // The answer was killed in the middle of a line, or overwrote the recorder's memory.
      reader.isFull = true;
    }
  }
  for (const { blocks } of reader.launches) blocks.sort((one, other) => one.index - other.index);
  return reader;
}

/** @param {number} lanes */
export function laneList(lanes) {
  const list = [];
  for (let lane = 0; lane < 32; lane++) {
    if ((lanes >>> lane) & 1) list.push(lane);
  }
  return list;
}

/**
 * @param {Request} request
 * @param {(lane: number, offset: number, array: TracedArray, part: Part) => void} visit
 */
export function forEachLane(request, visit) {
  for (const part of request.parts) {
    if (!part.array) continue;
    const lanes = laneList(part.lanes);
    let next = 0;
    for (let at = 0; at < part.runs.length; at += 3) {
      for (let index = 0; index < part.runs[at + 2]; index++) {
        visit(lanes[next++], part.runs[at] + index * part.runs[at + 1], part.array, part);
      }
    }
  }
}
