// The student's file, with what the pick does on each line, the launch's totals and the findings.
/** @import {View} from "trace/types.js" */
import { fill, html, part } from "trace/dom.js";
import { glyphsOf, icon } from "trace/glyphs.js";
import { lineTotals } from "trace/line_totals.js";
import { actionBits } from "trace/marks.js";
import { toLine } from "trace/picks.js";

const mostLines = 5000;
const tokens =
  /(\/\/.*|\/\*.*?\*\/)|("(?:\\.|[^"\\])*")|\b(__\w+|(?:thread|block)Idx|(?:block|grid)Dim)\b|\b(const|constexpr|if|else|for|while|do|return|void|int|float|double|long|unsigned|char|bool|auto|struct|template|extern|static)\b/g;
const tokenClasses = ["comment", "string", "cuda", "keyword"];

/** The line that was last scrolled to, so that the reader's own scrolling is left alone. */
let followedLine = 0;

/** @param {string} text */
function highlighted(text) {
  const pieces = [];
  let end = 0;
  for (const match of text.matchAll(tokens)) {
    const name = tokenClasses[match.slice(1).findIndex(Boolean)];
    pieces.push(text.slice(end, match.index), html("span", { class: name }, match[0]));
    end = match.index + match[0].length;
  }
  return [...pieces, text.slice(end)];
}

/**
 * @param {View} view
 * @param {number} line
 */
function annotations({ trace, state }, line) {
  const launch = state.block?.launch;
  const counters = trace.data.run?.counters[launch?.number ?? -1] ?? [];
  const totals = counters
    .filter((it) => it.line === line)
    .flatMap((it) => (launch ? lineTotals(launch, it) : []))
    .map((it) => html("span", { class: it.isWasteful ? "total wasteful" : "total" }, it.text));
  const findings = trace.data.findings.flatMap((finding, index) => {
    if (finding.line !== line && finding.otherLine !== line) return [];
    const text = finding.line === line ? finding.title : `other side: ${finding.title}`;
    return [html("span", { class: "found" }, html("span", { class: "tag" }, `${index + 1}`), text)];
  });
  return [...findings, ...totals];
}

/**
 * @param {View} view
 * @param {number} line
 * @param {number} bits What the pick does on it.
 */
function lineElement(view, line, bits) {
  const { trace, state, current, update } = view;
  const notes = annotations(view, line);
  const barriers = state.block?.barriers ?? [];
  const classes = [
    "line",
    line === current?.line && "current",
    barriers.includes(line) && "barrier",
    [barriers[state.step - 1], barriers[state.step]].includes(line) && "bound",
    trace.data.findings.some((it) => it.line === line) && "blamed",
  ];
  const text = trace.lines[line - 1];
  return html(
    "div",
    {
      id: `line-${line}`,
      class: classes.filter(Boolean).join(" "),
      role: "option",
      "aria-selected": line === state.line,
      style: `--indent: ${Math.min(text.search(/\S|$/), 24)}ch`,
      click: () => {
        // A drag that selects text is not a pick.
        if (getSelection()?.isCollapsed === false) return;
        update(line === state.line ? { line: 0 } : toLine(trace, state, line));
      },
    },
    html("span", { class: "number" }, `${line}`),
    html("span", { class: "gutter" }, bits !== 0 && icon(glyphsOf(bits, ""))),
    html("code", {}, ...highlighted(text)),
    notes.length > 0 && html("span", { class: "notes" }, ...notes),
  );
}

/**
 * The lines on which any recorded thread did something.
 * @param {View} view
 */
export function busyLines({ trace }) {
  const lines = new Set();
  for (const block of trace.launches.flatMap((launch) => launch.blocks)) {
    for (const request of block.requests) lines.add(request.line);
  }
  return [...lines].filter((line) => line > 0).sort((one, other) => one - other);
}

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
function onKey(view, event) {
  const { trace, state, update } = view;
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const lines = busyLines(view);
  const next =
    event.key === "ArrowDown"
      ? lines.find((line) => line > state.line)
      : lines.findLast((line) => line < (state.line || Number.POSITIVE_INFINITY));
  if (next === undefined) return;
  event.preventDefault();
  update(toLine(trace, state, next));
}

/** @param {View} view */
export function drawSource(view) {
  const { trace, state, current } = view;
  const bits = new Map();
  for (const { line, action } of view.requests) bits.set(line, bits.get(line) | actionBits[action]);
  const scrolled = document.getElementById("source")?.scrollTop ?? 0;
  const list = html("div", {
    id: "source",
    role: "listbox",
    tabindex: 0,
    "aria-label": "Source. Up and down pick a line.",
    "aria-activedescendant": state.line ? `line-${state.line}` : undefined,
    keydown: (event) => onKey(view, event),
  });
  for (let line = 1; line <= Math.min(trace.lines.length, mostLines); line++) {
    list.append(lineElement(view, line, bits.get(line) ?? 0));
  }
  const hasTotals = list.querySelector(".total") !== null;
  const remark = trace.lines.length > mostLines ? `Only ${mostLines} lines are shown. ` : "";
  fill(
    "source-panel",
    html(
      "header",
      {},
      html("h2", {}, html("code", {}, trace.data.file)),
      html("p", { class: "aside" }, remark, hasTotals && "Totals are for the whole launch."),
    ),
    list,
  );
  list.scrollTop = scrolled;
  follow(state.line || trace.data.findings[state.finding]?.line || current?.line || 0);
}

/** @param {number} line */
function follow(line) {
  const element = document.getElementById(`line-${line}`);
  if (!element || line === followedLine) return;
  followedLine = line;
  const list = part("source");
  const below = element.offsetTop + element.offsetHeight - list.clientHeight;
  if (list.scrollTop > element.offsetTop || list.scrollTop < below) {
    list.scrollTop = element.offsetTop - list.clientHeight * 0.6;
  }
}
