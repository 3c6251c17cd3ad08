// What a request costs. The figures are the simulator's; nothing is counted again here.
/** @import {Request} from "trace/types.js" */
import { laneList } from "trace/recording.js";

export const sectorBytes = 32;
export const bankCount = 32;
export const bankBytes = 4;

/** Rows that start off a sector cost a little more than they need, which is no mistake. */
const mostHonestRatio = 1.5;

/** @param {Request} request */
export function spaceOf(request) {
  return request.parts.findLast((part) => part.array)?.array?.space ?? "";
}

/**
 * The least that the same bytes could cost.
 * @param {Request} request
 */
export function leastCost(request) {
  return spaceOf(request) === "shared"
    ? request.cost - request.detail
    : Math.ceil(request.detail / sectorBytes);
}

/**
 * @param {number} cost
 * @param {number} least
 */
export function isWasteful(cost, least) {
  return cost > mostHonestRatio * least;
}

/**
 * What it costs beyond the least, or 0 if that is not worth a word.
 * @param {Request} request
 */
export function waste(request) {
  const least = leastCost(request);
  return isWasteful(request.cost, least) ? request.cost - least : 0;
}

/**
 * The first of those that waste most; with no waste, the first of those with most lanes.
 * @param {Request[]} requests
 */
export function costliest(requests) {
  let best;
  let bestScore = -1;
  for (const request of requests) {
    const score = waste(request) * 64 + laneList(request.lanes).length;
    if (score > bestScore) [best, bestScore] = [request, score];
  }
  return best;
}
