// The findings, each a button that leads to where it happened. The picked one is told in full.
/** @import {Finding, View} from "trace/types.js" */
import { button, fill, html, withCode } from "trace/dom.js";
import { toFinding } from "trace/picks.js";
import { capitalised } from "trace/words.js";

/**
 * @param {View} view
 * @param {Finding} finding
 */
function story({ trace }, finding) {
  const { run, failedCase } = trace.data;
  const elsewhere =
    run &&
    run.caseName !== failedCase &&
    `This is from case ${failedCase}, and the page draws the smaller ${run.caseName}. ` +
      `To draw the failure itself, add \`--case ${failedCase}\`.`;
  return html(
    "div",
    { id: "story" },
    html(
      "p",
      { class: run ? "" : "verbatim" },
      ...(run ? withCode(finding.message) : [finding.message]),
    ),
    !!finding.cause && html("p", { class: "aside" }, ...withCode(finding.cause)),
    !!elsewhere && html("p", { class: "aside" }, ...withCode(elsewhere)),
  );
}

/** @param {View} view */
export function drawFindings(view) {
  const { trace, state, update } = view;
  const { findings } = trace.data;
  if (findings.length === 0) return fill("findings");
  const buttons = findings.map((finding, index) =>
    button(
      `finding-${index + 1}`,
      { "aria-pressed": index === state.finding, click: () => update(toFinding(trace, index)) },
      html("span", { class: "tag" }, `${index + 1}`),
      html("strong", {}, capitalised(finding.title)),
      finding.line > 0 && html("span", { class: "aside" }, `line ${finding.line}`),
    ),
  );
  return fill(
    "findings",
    html("div", { class: "tabs" }, ...buttons),
    story(view, findings[state.finding]),
  );
}
