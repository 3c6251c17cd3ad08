// Draws the block's threads: which of them work, which are picked, and which touch the picked cell.
/** @import {Touch, View} from "trace/types.js" */
import { cellName } from "trace/cells.js";
import { fill, html } from "trace/dom.js";
import { glyphsOf } from "trace/glyphs.js";
import { gridPicture } from "trace/grid_picture.js";
import { actionBits } from "trace/marks.js";
import { requestsInScope } from "trace/picks.js";
import { laneList } from "trace/recording.js";
import { blockName, counted, figure, shapeName, volume, warpCount } from "trace/words.js";

/**
 * @param {View} view
 * @param {Touch[]} touches Of the picked cell.
 */
export function drawThreads({ trace, state, update }, touches) {
  const { block, who, thread, cell } = state;
  if (!block) return fill("threads-panel");
  const { blockDim } = block.launch;
  const count = volume(blockDim);
  const isWrapped = blockDim[0] === count || blockDim[0] > 64 || count / blockDim[0] > 64;
  const stride = isWrapped ? Math.min(32, count) : blockDim[0];
  const rows = Math.ceil(count / stride);

  const work = new Uint8Array(count);
  for (const request of requestsInScope(state)) {
    for (const lane of laneList(request.lanes)) {
      work[request.warp * 32 + lane] |= actionBits[request.action];
    }
  }
  const onCell = new Uint8Array(count);
  for (const touch of touches.filter((it) => it.request.block === block)) {
    onCell[touch.thread] |= actionBits[touch.request.action];
  }
  /** @param {number} index */
  const isPicked = (index) =>
    who === "thread" ? index === thread : who === "block" || index >> 5 === thread >> 5;
  /** @param {number} index */
  const glyphsAt = (index) => {
    const strong = cell ? onCell[index] : isPicked(index) ? work[index] : 0;
    const glyphs = strong ? glyphsOf(strong, "") : work[index] && !cell ? ["busy"] : [];
    return ["cell", ...glyphs, ...(who !== "block" && isPicked(index) ? ["outlined"] : [])];
  };
  /** @param {number} index */
  const placeOf = (index) => ({ row: Math.floor(index / stride), col: index % stride });
  /** @param {number} index */
  const pick = (index) => {
    if (index >= 0 && index < count) update({ who: "thread", thread: index });
  };
  const pins = trace.spots.flatMap((spot, index) => {
    const rival = spot.rival?.request.block === block ? [spot.rival.thread] : [];
    const own = spot.block === block && spot.thread !== undefined ? [spot.thread] : [];
    return [...own, ...rival].map((it) => ({ ...placeOf(it), text: `${index + 1}` }));
  });
  const { element } = gridPicture({
    id: "threads",
    label: `The threads of ${blockName(block)}`,
    rows: Array.from({ length: rows }, (_, row) => row),
    cols: Array.from({ length: stride }, (_, col) => col),
    size: Math.max(6, Math.min(18, Math.floor(Math.min(420 / stride, 230 / rows)))),
    rowLabel: (row) => `${isWrapped ? row * stride : row}`,
    look: (row, col) => ({
      glyphs: row * stride + col < count ? glyphsAt(row * stride + col) : [],
    }),
    cursor: who === "thread" ? placeOf(thread) : undefined,
    pins,
    pick: (row, col) => pick(row * stride + col),
    move: (down, right) => pick(thread + (who === "thread" ? down * stride + right : 0)),
  });
  const meaning = cell
    ? `Marked: the ${counted(onCell.filter(Boolean).length, "thread")} on ${cellName(cell)}.`
    : `Marked: the ${figure(work.filter(Boolean).length)} that have work${state.line || state.step >= 0 ? " here" : ""}.`;
  const layout = isWrapped ? "A row is a warp." : "threadIdx.x runs across.";
  const size = `${shapeName(blockDim)} threads in ${counted(warpCount(block.launch), "warp")}.`;
  return fill(
    "threads-panel",
    html(
      "div",
      {},
      html("h2", {}, `Threads of ${blockName(block)}`),
      html("p", { class: "aside" }, `${size} ${layout}`),
      html("p", { class: "aside" }, `${meaning} Click one to follow it.`),
    ),
    element,
  );
}
