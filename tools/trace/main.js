// Reads the page's data, holds what the reader has picked, and redraws the page when that changes.
/** @import {PageData, State, Trace, View} from "trace/types.js" */
import { drawCell } from "trace/cell_view.js";
import { touchesOf } from "trace/cells.js";
import { drawControls, onPageKey } from "trace/controls_view.js";
import { costliest } from "trace/costs.js";
import { part } from "trace/dom.js";
import { drawFindings } from "trace/findings_view.js";
import { drawFrame } from "trace/frame_view.js";
import { Marks } from "trace/marks.js";
import { openingState, pickedRequests } from "trace/picks.js";
import { readRecording } from "trace/recording.js";
import { drawRequests } from "trace/requests_view.js";
import { makeSheets } from "trace/sheets.js";
import { drawSheets } from "trace/sheets_view.js";
import { drawSource } from "trace/source_view.js";
import { findSpot } from "trace/spots.js";
import { drawSteps } from "trace/steps_view.js";
import { drawSummary } from "trace/summary_view.js";
import { drawThreads } from "trace/threads_view.js";

/** @returns {Trace} */
function readTrace() {
  /** @type {PageData} */
  const data = JSON.parse(part("page-data").textContent ?? "");
  const fileName = data.file.slice(data.file.lastIndexOf("/") + 1);
  const recording = JSON.parse(part("recording").textContent ?? "");
  const { launches, arrays, isFull } = readRecording(recording, fileName);
  const declared = readRecording(data.run?.shapes ?? "", fileName).arrays;
  const sheets = makeSheets(
    data.run?.buffers ?? [],
    arrays.filter(Boolean),
    declared.filter(Boolean),
  );
  const isOfThisCase = data.failedCase === data.run?.caseName;
  const spots = data.findings.map((it) => findSpot(it, isOfThisCase, launches, sheets));
  const lines = data.source.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
  return { data, lines, launches, isFull, sheets, spots };
}

export const trace = readTrace();

/** @type {View} */
let view;

/** @param {State} state */
function show(state) {
  const requests = pickedRequests(state);
  // In another warp or step, the same line is still the one of interest.
  const alike = requests.filter(
    (it) => it.line === state.request?.line && it.action === state.request.action,
  );
  const current =
    requests.find((it) => it === state.request) ?? costliest(alike) ?? costliest(requests);
  view = { trace, state, requests, current, update: (changes) => show({ ...state, ...changes }) };

  const focused = document.activeElement?.id;
  const { scrollX, scrollY } = window;
  const marks = new Marks(view);
  const touches = state.cell ? touchesOf(trace, state.cell, state.block) : [];
  drawFindings(view);
  drawControls(view);
  drawSheets(view, marks);
  drawSummary(view, marks);
  drawCell(view, touches);
  drawRequests(view);
  drawSteps(view);
  drawThreads(view, touches);
  drawSource(view);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  window.scrollTo(scrollX, scrollY);
}

drawFrame(trace);
show(openingState(trace));
document.addEventListener("keydown", (event) => onPageKey(view, event));
