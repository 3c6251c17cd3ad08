// Tells of the picked cell: its values, and every thread that touched it.
/** @import {Cell, Touch, View} from "trace/types.js" */
import { cellName, faultOf, flatName, groundOf, isSameCell, numberOf } from "trace/cells.js";
import { button, fill, html } from "trace/dom.js";
import { glyphsOf, icon } from "trace/glyphs.js";
import { actionBits } from "trace/marks.js";
import { toTouch } from "trace/picks.js";
import { capitalised, counted, lineName, presentTense, threadName } from "trace/words.js";

const mostTouches = 12;

/** @param {Cell} cell */
function valueWords(cell) {
  const ground = groundOf(cell);
  if (ground === "outside") return `It is outside ${cell.sheet.name}.`;
  if (ground === "padding") return `It is padding${faultOf(cell) ? ", and was changed" : ""}.`;
  const { buffer } = cell.sheet;
  if (!buffer) return "";
  const [before, after, expected] = (buffer.values[numberOf(cell)] ?? "||").split("|");
  const fault = faultOf(cell);
  const words = [
    fault === "unwritten" && "Never written.",
    fault === "wrong" && "Wrong.",
    before && `On entry: ${before}.`,
    after && `On return: ${after}.`,
    expected && `Expected: ${expected}.`,
  ];
  return words.filter(Boolean).join(" ");
}

/**
 * The numbers of the findings that this access is a side of.
 * @param {View} view
 * @param {Touch} touch
 */
function findingsAt({ trace, state }, { request, thread }) {
  return trace.spots.flatMap((spot, index) => {
    const isSide = [spot, spot.rival].some((it) => it?.request === request && it.thread === thread);
    return isSide && isSameCell(spot.cell, state.cell) ? [index + 1] : [];
  });
}

/**
 * @param {View} view
 * @param {Touch} touch
 * @param {number} number
 */
function touchItem(view, touch, number) {
  const { request, thread } = touch;
  const { block } = request;
  const when = [
    `on ${lineName(request.line)}`,
    block.barriers.length > 0 && `in step ${request.step + 1}`,
    view.trace.launches.length > 1 && `in launch ${block.launch.number + 1}`,
  ];
  const isShown =
    request === view.current && view.state.who === "thread" && view.state.thread === thread;
  return html(
    "li",
    {},
    button(
      `touch-${number}`,
      { class: "touch", "aria-pressed": isShown, click: () => view.update(toTouch(touch)) },
      icon(glyphsOf(actionBits[request.action], "")),
      `${capitalised(threadName(block, thread))} ${presentTense[request.action]} it `,
      when.filter(Boolean).join(", "),
      ...findingsAt(view, touch).map((it) => html("span", { class: "tag" }, `${it}`)),
    ),
  );
}

/**
 * @param {View} view
 * @param {Touch[]} touches
 */
export function drawCell(view, touches) {
  const { cell } = view.state;
  if (!cell) return fill("cell-panel");
  // The first and the last say most, as do those that a finding is about.
  const shown = touches.filter(
    (touch, at) =>
      at < mostTouches / 2 ||
      at >= touches.length - mostTouches / 2 ||
      findingsAt(view, touch).length > 0,
  );
  const left = touches.length - shown.length;
  const isIndexedFlat = cell.sheet.buffer && cell.sheet.sides.length > 1;
  const alias =
    isIndexedFlat && flatName(cell) !== cellName(cell) ? `Also ${flatName(cell)}. ` : "";
  const nobody =
    cell.sheet.space === "host" ? "Only the host can touch it." : "No recorded thread touched it.";
  const close = { "aria-label": "Drop the cell", click: () => view.update({ cell: undefined }) };
  return fill(
    "cell-panel",
    html(
      "header",
      {},
      html("h2", {}, html("code", {}, cellName(cell))),
      html("p", {}, alias + valueWords(cell)),
      button("drop-cell", close, "×"),
    ),
    touches.length === 0 && html("p", { class: "aside" }, nobody),
    shown.length > 0 && html("ol", {}, ...shown.map((it, at) => touchItem(view, it, at))),
    left > 0 && html("p", { class: "aside" }, `Not listed: ${counted(left, "more touch")}.`),
  );
}
