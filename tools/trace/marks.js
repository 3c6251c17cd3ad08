// Works out what goes on each cell for the present pick.
/** @import {Action, Cell, Sheet, View} from "trace/types.js" */
import { forEachCell } from "trace/cells.js";
import { pickedLanes, requestsInScope } from "trace/picks.js";

/** @type {Record<Action, number>} */
export const actionBits = { read: 1, write: 2, atomic: 4, print: 8, shuffle: 8 };

/**
 * @typedef {object} Mark
 * @property {Cell} cell
 * @property {number} faint What the block does to it, as `actionBits`.
 * @property {number} strong What the picked threads do to it.
 * @property {number[]} lanes Those of the current request that fall on it.
 * @property {boolean} isRefused
 */

export class Marks {
  /** @type {Map<Sheet, Map<number, Map<number, Mark>>>} */
  #bySheet = new Map();

  /** @param {View} view */
  constructor({ state, current }) {
    for (const request of requestsInScope(state)) {
      const picked = pickedLanes(state, request);
      const bit = actionBits[request.action];
      forEachCell(request, (lane, cell, part) => {
        const mark = this.#made(cell);
        mark.faint |= bit;
        mark.isRefused ||= part.isRefused;
        if (((picked >>> lane) & 1) === 0) return;
        mark.strong |= bit;
        if (request === current) mark.lanes.push(lane);
      });
    }
  }

  /** @param {Cell} cell */
  at({ sheet, row, col }) {
    return this.#bySheet.get(sheet)?.get(row)?.get(col);
  }

  /** @param {Sheet} sheet */
  on(sheet) {
    return [...(this.#bySheet.get(sheet)?.values() ?? [])].flatMap((row) => [...row.values()]);
  }

  /** @param {Cell} cell */
  #made(cell) {
    const known = this.at(cell);
    if (known) return known;
    /** @type {Mark} */
    const mark = { cell, faint: 0, strong: 0, lanes: [], isRefused: false };
    const rows = this.#bySheet.get(cell.sheet) ?? new Map();
    const row = rows.get(cell.row) ?? new Map();
    this.#bySheet.set(cell.sheet, rows.set(cell.row, row.set(cell.col, mark)));
    return mark;
  }
}
