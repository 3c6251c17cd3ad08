// What a request costs, and why, in words.
/** @import {Request} from "trace/types.js" */
import { bankBytes, leastCost, sectorBytes, spaceOf } from "trace/costs.js";
import { forEachLane, laneList } from "trace/recording.js";
import { counted, figure } from "trace/words.js";

/** @param {Request} request */
function addressCount(request) {
  const addresses = new Set();
  forEachLane(request, (_, offset, array) => addresses.add(`${array.name} ${offset}`));
  return addresses.size;
}

/**
 * The bytes from each lane's address to the next, if they are all the same; otherwise 0.
 * @param {Request} request
 */
function evenStride({ parts }) {
  const { runs } = parts[0];
  return parts.length === 1 && runs.length === 3 ? Math.abs(runs[1]) : 0;
}

/** @param {Request} request */
function sectorWords(request) {
  const moved = figure(request.cost * sectorBytes);
  if (request.detail === request.cost * sectorBytes)
    return `Coalesced: all ${moved} bytes are used.`;
  const used = `${figure(request.detail)} of the ${moved} bytes moved are used.`;
  const least = leastCost(request);
  if (request.cost === least) return used;
  const stride = evenStride(request);
  if (stride === request.bytes) return `Side by side, but starting inside a sector: ${used}`;
  const why = stride > 0 ? `Lanes are ${figure(stride)} bytes apart, so only ` : "";
  return `${why}${used} Side by side they would take ${counted(least, "sector")}.`;
}

/** @param {Request} request */
function bankWords(request) {
  const isWide = request.bytes > bankBytes;
  const stride = evenStride(request) / bankBytes;
  const isStrided = Number.isInteger(stride) && stride > 1 && !isWide;
  if (isWide) {
    const verdict = request.detail > 0 ? "Bank conflict" : "No bank conflict";
    return `${verdict}. Accesses of ${request.bytes} bytes are served a part of the warp at a time.`;
  }
  if (request.detail > 0) {
    const why = isStrided ? `lanes are ${stride} words apart, so ` : "";
    return `Bank conflict: ${why}one bank serves ${request.cost} words in turn.`;
  }
  if (isStrided) return `No conflict: lanes are ${stride} words apart, each in its own bank.`;
  const isShared = addressCount(request) < laneList(request.lanes).length;
  return isShared ? "No conflict: lanes that want one word share it." : "No bank conflict.";
}

/**
 * @param {Request} request
 * @returns {[string, string]} The figure, and a sentence on it.
 */
export function costWords(request) {
  const lanes = counted(laneList(request.lanes).length, "lane");
  if (request.action === "shuffle") return [lanes, "Lanes swap registers, and use no memory."];
  if (request.action === "print") return [lanes, "Each lane prints for itself."];
  if (request.parts.every((part) => part.isRefused)) return [lanes, ""];
  if (request.cost === 0) {
    const count = addressCount(request);
    const addresses = count === 1 ? "1 address" : `${count} addresses`;
    const rule =
      request.action === "atomic"
        ? "Atomics on one address take turns."
        : "Constant memory serves one address at a time.";
    return [`${lanes} on ${addresses}`, rule];
  }
  return spaceOf(request) === "shared"
    ? [counted(request.cost, "wavefront"), bankWords(request)]
    : [counted(request.cost, "sector"), sectorWords(request)];
}

/** @param {Request} request */
export function refusalWords(request) {
  const refused = request.parts.flatMap((part) => (part.isRefused ? laneList(part.lanes) : []));
  return refused.length > 0 ? ` Bad address in ${counted(refused.length, "lane")} (dashed).` : "";
}
