// Finds each finding in the recording: its block, thread, request and cell.
/** @import {Block, Cell, Finding, Launch, Request, Sheet, Spot} from "trace/types.js" */
import { cellName, flatName, forEachCell, isSameCell, numberedCell } from "trace/cells.js";
import { costliest } from "trace/costs.js";
import { indexAt, volume } from "trace/words.js";

/** @typedef {{block: Block, thread: number}} Actor */
/** @typedef {Actor & {request: Request, cell: Cell, isRefused: boolean}} Deed */

const kindsOfCells = ["wrong-value", "unwritten-output", "modified-input", "modified-padding"];

/**
 * @param {Launch} launch
 * @param {Finding["threads"][0] | undefined} named
 * @returns {Actor | undefined}
 */
function actorIn(launch, named) {
  if (!named) return undefined;
  const block = launch.blocks.find((it) => it.index === indexAt(launch.grid, named.block));
  const thread = indexAt(launch.blockDim, named.thread);
  return block && thread < volume(launch.blockDim) ? { block, thread } : undefined;
}

/**
 * @param {Actor} actor
 * @param {number} line
 */
function deedsOf(actor, line) {
  /** @type {Deed[]} */
  const deeds = [];
  for (const request of actor.block.requests) {
    if (request.line !== line || request.warp !== actor.thread >> 5) continue;
    forEachCell(request, (lane, cell, { isRefused }) => {
      if (lane === actor.thread % 32) deeds.push({ ...actor, request, cell, isRefused });
    });
  }
  return deeds;
}

/**
 * @param {Deed} one
 * @param {Deed} other
 */
function mayRace(one, other) {
  const isUnordered = one.block !== other.block || one.request.step === other.request.step;
  const actions = `${one.request.action} ${other.request.action}`;
  const conflicts = actions !== "read read" && actions !== "atomic atomic";
  return isUnordered && conflicts && isSameCell(one.cell, other.cell);
}

/**
 * A message names no launch, so each is tried, and the spot that fits in most ways is kept.
 * @param {Finding} finding
 * @param {Launch} launch
 * @returns {{spot: Spot, fit: number}[]}
 */
function candidatesIn(finding, launch) {
  const actor = actorIn(launch, finding.threads[0]);
  if (!actor) return [];
  const other = finding.kind === "race" && actorIn(launch, finding.threads[1]);
  const rivals = other ? deedsOf(other, finding.otherLine || finding.line) : [];
  const lines = [finding.line, finding.otherLine];
  const isHere =
    actor.block.barriers.includes(finding.line) ||
    actor.block.requests.some((request) => lines.includes(request.line));
  const deeds = deedsOf(actor, finding.line).map((deed) => {
    const { cell, request } = deed;
    const rival = rivals.find((it) => mayRace(deed, it));
    const names = [cellName(cell), flatName(cell), `\`${cell.sheet.name}\``];
    const isNamed = names.some((name) => finding.message.includes(` ${name}`));
    const isUnsetRead = finding.kind === "uninitialized" && request.action === "read";
    const isBadAddress = deed.isRefused && !["race", "uninitialized"].includes(finding.kind);
    const clues = [!!rival, isBadAddress, isNamed && isUnsetRead, isNamed];
    return { spot: { ...deed, rival }, fit: clues.filter(Boolean).length * 2 };
  });
  return [{ spot: actor, fit: isHere ? 1 : 0 }, ...deeds.filter((it) => it.fit > 0)];
}

/**
 * The first bad cell of the buffer that the message is about.
 * @param {Finding} finding
 * @param {Sheet[]} sheets
 * @returns {Cell | undefined}
 */
function faultyCell(finding, sheets) {
  const isPadding = finding.kind === "modified-padding";
  const faulty = sheets.filter((it) => it.buffer?.[isPadding ? "changedPadding" : "faults"].length);
  const words = finding.message.split(/\W+/);
  const sheet = faulty.find((it) => words.includes(it.name)) ?? faulty[0];
  if (!sheet?.buffer) return undefined;
  const { faults, changedPadding } = sheet.buffer;
  if (isPadding) {
    const [first] = changedPadding;
    return { sheet, row: Math.floor(first / sheet.stride), col: first % sheet.stride };
  }
  const [first] = faults.find((run) => run[2] === "wrong") ?? faults[0];
  return numberedCell(sheet, first);
}

/**
 * That cell, and its last writer.
 * @param {Finding} finding
 * @param {Launch[]} launches
 * @param {Sheet[]} sheets
 */
function spotOfFault(finding, launches, sheets) {
  /** @type {Spot} */
  const spot = { cell: faultyCell(finding, sheets) };
  for (const launch of launches) {
    const named = actorIn(launch, finding.threads[0]);
    for (const request of launch.blocks.flatMap((it) => it.requests)) {
      if (request.action === "read") continue;
      forEachCell(request, (lane, cell) => {
        const writer = { block: request.block, thread: request.warp * 32 + lane, request };
        const isAnother = named && (named.block !== writer.block || named.thread !== writer.thread);
        if (isSameCell(cell, spot.cell) && !isAnother) Object.assign(spot, writer);
      });
    }
  }
  return spot;
}

/**
 * @param {Finding} finding
 * @param {boolean} isOfThisCase If not, only its line means anything here.
 * @param {Launch[]} launches
 * @param {Sheet[]} sheets
 * @returns {Spot}
 */
export function findSpot(finding, isOfThisCase, launches, sheets) {
  if (isOfThisCase && kindsOfCells.includes(finding.kind)) {
    return spotOfFault(finding, launches, sheets);
  }
  const candidates = isOfThisCase ? launches.flatMap((it) => candidatesIn(finding, it)) : [];
  if (candidates.length > 0) {
    return candidates.reduce((best, each) => (each.fit > best.fit ? each : best)).spot;
  }
  const requests = launches.flatMap((it) => it.blocks).flatMap((it) => it.requests);
  const request = costliest(requests.filter((it) => it.line > 0 && it.line === finding.line));
  return { block: request?.block, request };
}
