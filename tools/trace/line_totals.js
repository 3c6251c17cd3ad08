// The simulator's counters for a line, over the whole launch, in a few words each.
import { isWasteful, sectorBytes } from "trace/costs.js";
import { counted } from "trace/words.js";

/**
 * @param {Record<string, number>} counters Those that are 0 are missing.
 * @returns {{text: string, isWasteful: boolean}[]}
 */
export function lineTotals(counters) {
  /** @param {string} name */
  const count = (name) => counters[name] ?? 0;
  const totals = [];
  for (const [access, verb] of [
    ["load", "read"],
    ["store", "write"],
  ]) {
    const sectors = count(`global_${access}_sectors`);
    const requests = count(`global_${access}_requests`);
    // No request takes less than a sector, however few its lanes.
    const least = Math.max(count(`global_${access}_bytes`) / sectorBytes, requests);
    if (sectors > 0) {
      const text = `${counted(requests, `global ${verb}`)}: ${counted(sectors, "sector")}`;
      totals.push({ text, isWasteful: isWasteful(sectors, least) });
    }
    const wavefronts = count(`shared_${access}_wavefronts`);
    if (wavefronts > 0) {
      const asked = counted(count(`shared_${access}_requests`), `shared ${verb}`);
      totals.push({
        text: `${asked}: ${counted(wavefronts, "wavefront")}`,
        isWasteful: isWasteful(wavefronts, wavefronts - count(`shared_${access}_conflicts`)),
      });
    }
  }
  for (const [name, noun] of [
    ["global_atomics", "global atomic"],
    ["shared_atomics", "shared atomic"],
    ["shuffles", "shuffle"],
    ["constant_load_lanes", "constant read"],
    ["matrix_multiply_adds", "tensor-core multiply-add"],
  ]) {
    if (count(name) > 0) totals.push({ text: counted(count(name), noun), isWasteful: false });
  }
  return totals;
}
