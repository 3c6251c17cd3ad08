// A card for each load or store in the source that the pick makes, with what one request costs.
/** @import {Request, View} from "trace/types.js" */
import { costliest, spaceOf, waste } from "trace/costs.js";
import { bankDiagram, laneDiagram, sectorDiagram } from "trace/diagrams.js";
import { button, fill, html } from "trace/dom.js";
import { glyphsOf, icon } from "trace/glyphs.js";
import { actionBits } from "trace/marks.js";
import { costWords, refusalWords } from "trace/request_words.js";
import { capitalised, figure, lineName, presentTense, targetName } from "trace/words.js";

const mostCards = 16;

/**
 * @param {View} view
 * @param {Request[]} group What one place in the source asked for, time after time.
 * @param {number} number
 */
function card({ state, current, update }, group, number) {
  const request = current && group.includes(current) ? current : (costliest(group) ?? group[0]);
  const at = group.indexOf(request);
  const [cost, sentence] = costWords(request);
  const draw = { shared: bankDiagram, global: sectorDiagram }[spaceOf(request)] ?? laneDiagram;
  /** @type {(name: string, text: string, by: number) => HTMLElement} */
  const stepper = (name, text, by) => {
    const click = () => update({ request: group.at((at + by) % group.length) });
    return button(`request-${number}-${name}`, { "aria-label": `${name} request`, click }, text);
  };
  const place = [
    state.who === "block" && `warp ${request.warp}`,
    state.step < 0 && request.block.barriers.length > 0 && `step ${request.step + 1}`,
    group.length > 1 && `${figure(at + 1)} of ${figure(group.length)}`,
  ];
  return html(
    "article",
    { class: request === current ? "card current" : "card" },
    html(
      "header",
      {},
      button(
        `request-${number}`,
        { class: "title", "aria-pressed": request === current, click: () => update({ request }) },
        icon(glyphsOf(actionBits[request.action], "")),
        `${capitalised(lineName(request.line))} ${presentTense[request.action]} `,
        html("code", {}, targetName(request)),
      ),
      html("strong", { class: waste(request) > 0 ? "cost wasteful" : "cost" }, cost),
    ),
    draw(request, state.who === "thread" ? state.thread % 32 : -1),
    html(
      "footer",
      {},
      html("p", {}, sentence + refusalWords(request)),
      html("span", { class: "aside" }, place.filter(Boolean).join(", ")),
      group.length > 1 && stepper("previous", "‹", -1),
      group.length > 1 && stepper("next", "›", 1),
    ),
  );
}

/** @param {View} view */
export function drawRequests(view) {
  /** @type {Map<string, Request[]>} */
  const byPlace = new Map();
  for (const request of view.requests) {
    const key = [request.line, request.action, request.parts[0].array?.sheet?.id].join();
    byPlace
      .set(key, byPlace.get(key) ?? [])
      .get(key)
      ?.push(request);
  }
  const groups = [...byPlace.values()];
  const shown = groups.filter((it, at) => at < mostCards || it.some((one) => one === view.current));
  const left = groups.length - shown.length;
  fill(
    "requests",
    ...shown.map((group, number) => card(view, group, number)),
    left > 0 && html("p", { class: "aside" }, `${left} more: pick a line or a step to see them.`),
  );
}
