// The simulator's counters for a line, over the whole launch, in a few words each.
/** @import {Launch} from "trace/types.js" */
import { isWasteful, leastCost, spaceOf } from "trace/costs.js";
import { counted } from "trace/words.js";

const traffic = [
  { space: "global", access: "load", action: "read", unit: "sector" },
  { space: "shared", access: "load", action: "read", unit: "wavefront" },
  { space: "global", access: "store", action: "write", unit: "sector" },
  { space: "shared", access: "store", action: "write", unit: "wavefront" },
];

const otherNouns = {
  global_atomics: "global atomic",
  shared_atomics: "shared atomic",
  shuffles: "shuffle",
  constant_load_lanes: "constant read",
  matrix_multiply_adds: "tensor-core multiply-add",
};

/** @type {WeakMap<Launch, Map<string, {cost: number, least: number}>>} */
const knownCosts = new WeakMap();

/**
 * Totals cannot tell a short row from a scattered one, so waste is judged from the requests.
 * @param {Launch} launch
 */
function costsByPlace(launch) {
  let costs = knownCosts.get(launch);
  if (costs) return costs;
  costs = new Map();
  for (const request of launch.blocks.flatMap((block) => block.requests)) {
    const place = [request.line, spaceOf(request), request.action].join();
    const { cost, least } = costs.get(place) ?? { cost: 0, least: 0 };
    costs.set(place, { cost: cost + request.cost, least: least + leastCost(request) });
  }
  knownCosts.set(launch, costs);
  return costs;
}

/**
 * @param {Launch} launch
 * @param {Record<string, number>} counters Those that are 0 are missing.
 * @returns {{text: string, isWasteful: boolean}[]}
 */
export function lineTotals(launch, counters) {
  const totals = [];
  for (const { space, access, action, unit } of traffic) {
    const requests = counters[`${space}_${access}_requests`];
    if (!requests) continue;
    const costs = costsByPlace(launch).get([counters.line, space, action].join());
    const cost = counted(counters[`${space}_${access}_${unit}s`] ?? 0, unit);
    totals.push({
      text: `${counted(requests, `${space} ${action}`)}: ${cost}`,
      isWasteful: !!costs && isWasteful(costs.cost, costs.least),
    });
  }
  for (const [name, noun] of Object.entries(otherNouns)) {
    if (counters[name]) totals.push({ text: counted(counters[name], noun), isWasteful: false });
  }
  return totals;
}
