// Says in words what the buffers show, and explains the glyphs that are on them.
/** @import {Action, State, View} from "trace/types.js" */
/** @import {Marks} from "trace/marks.js" */
import { fill, html, part, withCode } from "trace/dom.js";
import { icon } from "trace/glyphs.js";
import { actionBits } from "trace/marks.js";
import { blockName, capitalised, counted, presentTense, threadName } from "trace/words.js";

/** @type {[string, string[], string][]} A selector, the glyphs and their meaning. */
const legend = [
  [".read:not(.faint)", ["read"], "read"],
  [".write:not(.faint)", ["write"], "written"],
  [".inner:not(.faint)", ["write", "inner"], "both"],
  [".atomic:not(.faint)", ["atomic"], "atomic"],
  [".faint", ["cell", "faint read"], "small: by the rest of the block"],
  [".outlined", ["outlined"], "in the outlined card below"],
  [".padding", ["padding"], "padding"],
  [".edge", ["edge right", "edge bottom"], "the buffer's end"],
  [".refused", ["refused"], "bad address"],
  [".wrong", ["faulty", "wrong"], "wrong"],
  [".unwritten", ["faulty", "unwritten"], "never written"],
];

/** @param {State} state */
function subject({ block, who, thread }) {
  if (!block) return "";
  if (who === "thread") return threadName(block, thread);
  return who === "warp" ? `warp ${thread >> 5} of ${blockName(block)}` : blockName(block);
}

/**
 * @param {View} view
 * @param {Marks} marks
 */
function deeds({ trace, requests }, marks) {
  /** @type {Action[]} */
  const actions = ["read", "write", "atomic", "shuffle", "print"];
  return actions
    .filter((action) => requests.some((request) => request.action === action))
    .map((action) => {
      const targets = trace.sheets.flatMap((sheet) => {
        const count = marks.on(sheet).filter((it) => it.strong & actionBits[action]).length;
        const noun = sheet.elements === "row pointers" ? "pointer" : "cell";
        return count > 0 ? [`${counted(count, noun)} of \`${sheet.name}\``] : [];
      });
      const list = new Intl.ListFormat("en-GB").format(targets.slice(0, 8));
      return `${presentTense[action]} ${list}`.trim();
    });
}

/**
 * Call it once the sheets are drawn.
 * @param {View} view
 * @param {Marks} marks
 */
export function drawSummary(view, marks) {
  const { block, step, line } = view.state;
  const scope = [step >= 0 && ` in step ${step + 1}`, line > 0 && ` on line ${line}`];
  const done = deeds(view, marks).join("; ") || "touches no memory";
  if (block) {
    fill(
      "summary",
      html("strong", {}, capitalised(subject(view.state))),
      ...withCode(`${scope.filter(Boolean).join("")} ${done}.`),
      block.isCut && " The block did more than the page has room for.",
    );
  } else {
    fill("summary", html("strong", {}, "No kernel ran,"), " so no thread touched these buffers.");
  }
  const used = legend.filter(([selector]) => part("sheets").querySelector(`path${selector}`));
  fill("legend", ...used.map(([, glyphs, text]) => html("span", {}, icon(glyphs), text)));
}
