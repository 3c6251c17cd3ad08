// The things that can be picked from a list, each with the key that steps through it.
/** @import {Block, State, View} from "trace/types.js" */
import { toBlock, toLine } from "trace/picks.js";
import { busyLines } from "trace/source_view.js";
import { coordinates, volume, warpCount } from "trace/words.js";

/**
 * @typedef {object} Chooser
 * @property {string} name
 * @property {string} key Steps forward; with Shift, back.
 * @property {string[]} options
 * @property {number} chosen
 * @property {(option: number) => Partial<State>} choose
 */

/** @type {(count: number, name: (index: number) => string) => string[]} */
const named = (count, name) => Array.from({ length: count }, (_, index) => name(index));

/**
 * @param {Block} block
 * @param {number} step
 */
function stepName({ barriers, isCut }, step) {
  /** @type {(line: number | undefined, otherwise: string) => string} */
  const place = (line, otherwise) =>
    line === undefined ? otherwise : line ? `line ${line}` : "barrier";
  const end = place(barriers[step], isCut ? "cut" : "end");
  return `${step + 1} of ${barriers.length + 1}: ${place(barriers[step - 1], "start")} to ${end}`;
}

/**
 * @param {View} view
 * @returns {Chooser[]}
 */
export function choosersOf(view) {
  const { trace, state } = view;
  const { block, who, thread } = state;
  if (!block) return [];
  const { launch } = block;
  const launches = trace.launches.filter((it) => it.blocks.length > 0);
  const lines = [...new Set([0, state.line, ...busyLines(view)])].sort((one, other) => one - other);
  const steps = block.barriers.length > 0 ? block.barriers.length + 1 : 0;
  return [
    {
      name: "launch",
      key: "k",
      options: launches.map((it) => `${it.number + 1}: ${it.kernel}`),
      chosen: launches.indexOf(launch),
      choose: (option) => toBlock(state, launches[option].blocks[0]),
    },
    {
      name: "block",
      key: "b",
      options: launch.blocks.map((it) => coordinates(launch.grid, it.index)),
      chosen: launch.blocks.indexOf(block),
      choose: (option) => toBlock(state, launch.blocks[option]),
    },
    {
      name: "warp",
      key: "w",
      options: ["all", ...named(warpCount(launch), String)],
      chosen: who === "block" ? 0 : (thread >> 5) + 1,
      choose: (option) =>
        option === 0 ? { who: "block", thread: 0 } : { who: "warp", thread: (option - 1) * 32 },
    },
    threadChooser(state, block),
    {
      name: "step",
      key: "s",
      options: [steps > 0 ? "all" : "no barriers", ...named(steps, (it) => stepName(block, it))],
      chosen: state.step + 1,
      choose: (option) => ({ step: option - 1, line: 0 }),
    },
    {
      name: "line",
      key: "l",
      options: lines.map((line) => (line ? `${line}` : "all")),
      chosen: lines.indexOf(state.line),
      choose: (option) => (option === 0 ? { line: 0 } : toLine(trace, state, lines[option])),
    },
  ];
}

/**
 * Lists the threads of the picked warp.
 * @param {State} state
 * @param {Block} block
 * @returns {Chooser}
 */
function threadChooser({ who, thread }, { launch }) {
  const first = thread - (thread % 32);
  const count = Math.min(32, volume(launch.blockDim) - first);
  return {
    name: "thread",
    key: "t",
    options: ["all", ...named(count, (lane) => coordinates(launch.blockDim, first + lane))],
    chosen: who === "thread" ? thread - first + 1 : 0,
    choose: (option) =>
      option === 0 ? { who: "warp" } : { who: "thread", thread: first + option - 1 },
  };
}

/**
 * The next or the previous option, going round at the ends.
 * @param {Chooser} chooser
 * @param {number} by
 */
export function stepped({ options, chosen, choose }, by) {
  return choose((chosen + by + options.length) % options.length);
}
