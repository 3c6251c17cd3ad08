// What a state picks, and the states that the reader can move to.
/** @import {Block, Request, State, Touch, Trace} from "trace/types.js" */
import { isPerBlock } from "trace/cells.js";
import { costliest, spaceOf, waste } from "trace/costs.js";
import { volume } from "trace/words.js";

/**
 * The requests of the whole block, in the picked step and on the picked line.
 * @param {State} state
 */
export function requestsInScope({ block, step, line }) {
  const requests = block?.requests ?? [];
  return requests.filter((it) => (step < 0 || it.step === step) && (!line || it.line === line));
}

/**
 * @param {State} state
 * @param {Request} request
 */
export function pickedLanes({ who, thread }, request) {
  if (who === "block") return request.lanes;
  if (request.warp !== thread >> 5) return 0;
  return who === "warp" ? request.lanes : request.lanes & (1 << (thread % 32));
}

/** @param {State} state */
export function pickedRequests(state) {
  return requestsInScope(state).filter((request) => pickedLanes(state, request) !== 0);
}

/**
 * Keeps as much of the state as still makes sense in another block.
 * @param {State} state
 * @param {Block} block
 * @returns {Partial<State>}
 */
export function toBlock(state, block) {
  const isSameKernel = block.launch.kernel === state.block?.launch.kernel;
  return {
    block,
    thread: state.thread < volume(block.launch.blockDim) ? state.thread : 0,
    step: isSameKernel && state.step <= block.barriers.length ? state.step : -1,
    line: isSameKernel ? state.line : 0,
    cell: state.cell && isPerBlock(state.cell.sheet) && !isSameKernel ? undefined : state.cell,
  };
}

/**
 * Widens the pick, and at last changes the block, until it holds something of that line.
 * @param {Trace} trace
 * @param {State} state
 * @param {number} line
 * @returns {Partial<State>}
 */
export function toLine(trace, state, line) {
  const blocks = trace.launches.flatMap((launch) => launch.blocks);
  /** @type {Partial<State>[]} */
  const widenings = [{}, { step: -1 }, { step: -1, who: "block" }];
  for (const block of blocks) widenings.push({ ...toBlock(state, block), step: -1, who: "block" });
  const found = widenings.find((it) => pickedRequests({ ...state, ...it, line }).length > 0);
  return { ...found, line };
}

/**
 * @param {Touch} touch
 * @returns {Partial<State>}
 */
export function toTouch({ request, thread }) {
  return { block: request.block, who: "thread", thread, request, step: stepOf(request), line: 0 };
}

/**
 * One barrier parts a kernel into halves that are best seen together. More make rounds, which would
 * hide one another.
 * @param {Request} request
 */
function stepOf(request) {
  return request.block.barriers.length > 1 ? request.step : -1;
}

/**
 * @param {Trace} trace
 * @param {number} finding
 * @returns {Partial<State>}
 */
export function toFinding(trace, finding) {
  const { block, thread, request, cell } = trace.spots[finding];
  if (!block) return { finding, cell };
  const step = request ? stepOf(request) : -1;
  const who = thread === undefined ? "warp" : "thread";
  const first = thread ?? (request?.warp ?? 0) * 32;
  return { finding, block, request, cell, step, line: 0, who, thread: first };
}

/**
 * With nothing wasteful to show, it is a full request from the busiest step of the busiest block.
 * @param {Block[]} blocks
 */
function tellingRequest(blocks) {
  const worst = costliest(blocks.flatMap((block) => block.requests));
  if (!worst || waste(worst) > 0) return worst;
  const busiest = blocks.reduce((best, it) =>
    it.requests.length > best.requests.length ? it : best,
  );
  // Shared memory is read where threads meet, which is what such a kernel is about.
  const meetings = busiest.requests.filter(
    (it) => it.action === "read" && spaceOf(it) === "shared",
  );
  return costliest(meetings) ?? costliest(busiest.requests);
}

/**
 * The page opens on the first finding, or else on the request that wastes most.
 * @param {Trace} trace
 * @returns {State}
 */
export function openingState(trace) {
  const blocks = trace.launches.flatMap((launch) => launch.blocks);
  const request = tellingRequest(blocks);
  /** @type {State} */
  const state = {
    block: request?.block ?? blocks[0],
    who: "warp",
    thread: (request?.warp ?? 0) * 32,
    step: request ? stepOf(request) : -1,
    line: 0,
    request,
    cell: undefined,
    finding: -1,
  };
  return trace.spots.length > 0 ? { ...state, ...toFinding(trace, 0) } : state;
}
