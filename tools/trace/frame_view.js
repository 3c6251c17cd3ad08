// What never changes: the heading, the printed text, and the notes at the foot.
/** @import {PageData, Trace} from "trace/types.js" */
import { fill, html, part, withCode } from "trace/dom.js";
import { counted, figure, volume } from "trace/words.js";

const mostLaunchNotes = 5;

const glossary = [
  "A request is one load or store of one warp. A step is what a block does between two barriers.",
  "Global memory moves in sectors of 32 bytes. Each is drawn as a column, filled where it is used.",
  "Shared memory has 32 banks. A wavefront, drawn as a row, takes one 4-byte word from each. " +
    "These counts are a model: the last stage of the compiler can merge loads.",
];

const keys = [
  "`k` launch, `b` block, `w` warp, `t` thread, `s` step, `l` line, `r` request, `f` finding. " +
    "With `Shift` they go back.",
  "`Tab` reaches the source and each picture. There the arrows pick a line, a cell or a thread, " +
    "and `Page Up`, `Page Down`, `Home` and `End` move by 32.",
  "`Esc` drops the cell, and then the line and the step.",
];

/** @param {PageData} data */
function statusWords({ status, isOneCase, failedCase }) {
  if (status === "passed") return isOneCase ? "✓ passes this case" : "✓ passes";
  if (status === "failed") return `✗ fails case ${failedCase}`;
  if (status === "compile-error") return "✗ does not build";
  return status === "not-started" ? "not started" : "cannot be simulated";
}

/** @param {boolean} isOptimised */
function buildWords(isOptimised) {
  return isOptimised
    ? "This is the optimised code, on which budgets are counted. The optimiser may merge, move " +
        "or drop accesses. The unoptimised code was checked first, and found right in this case."
    : "This is the unoptimised (`-G`) code, on which mistakes are found: the optimiser can hide " +
        "them. It may make more requests than the optimised code, on which budgets are counted.";
}

/** @param {Trace} trace */
function omissionsOf({ data, launches, isFull }) {
  const partial = launches.flatMap(({ number, grid, blocks }) => {
    const cut = blocks.filter((block) => block.isCut).length;
    if (blocks.length === volume(grid) && cut === 0) return [];
    const kept = `${figure(blocks.length)} of its ${counted(volume(grid), "block")}`;
    return [`Launch ${number + 1} has ${kept} here${cut > 0 ? `, ${cut} cut short` : ""}.`];
  });
  const more = partial.length - mostLaunchNotes;
  const launchCount = data.run?.launchCount ?? 0;
  const valueless = (data.run?.buffers ?? []).filter((buffer) => !buffer.hasAllValues);
  return [
    ...partial.slice(0, mostLaunchNotes),
    more > 0 && `${counted(more, "later launch")} are also not whole.`,
    launchCount > launches.length &&
      `Only ${launches.length} of ${figure(launchCount)} launches are here.`,
    isFull && "The recording ends before the run did.",
    ...valueless.map(({ name }) => `\`${name}\` is too large to give the value of every cell.`),
    ...data.omissions,
  ].filter((text) => text !== false);
}

/**
 * @param {string} id
 * @param {string} title
 * @param {string[]} texts
 */
function note(id, title, texts) {
  const paragraphs = texts.map((text) => html("p", {}, ...withCode(text)));
  return texts.length > 0 && html("section", { id }, html("h2", {}, title), ...paragraphs);
}

/** @param {Trace} trace */
export function drawFrame(trace) {
  const { data } = trace;
  const { run } = data;
  const omissions = omissionsOf(trace);
  document.title = `${data.exercise}: trace`;
  fill(
    "heading",
    html("h1", {}, data.exercise),
    html("span", { class: `status ${data.status}` }, statusWords(data)),
    !!run && html("span", { id: "case" }, `Case ${run.caseLabel}`),
    !!run &&
      html("a", { href: "#build" }, run.isOptimised ? "optimised code" : "unoptimised (-G) code"),
    omissions.length > 0 && html("a", { href: "#left-out" }, "some is left out"),
    html("span", { class: "aside" }, data.title),
  );
  fill(
    "printed-panel",
    ...(run?.printed ? [html("h2", {}, "Printed"), html("pre", { tabindex: 0 }, run.printed)] : []),
  );
  const again = `./workbook trace ${data.exercise} --case NAME`;
  fill(
    "notes",
    note("left-out", "Left out", omissions),
    !!run &&
      note("build", "What was run", [
        buildWords(run.isOptimised),
        `Case \`${run.caseName}\` with seed ${data.seed}. For another: \`${again}\``,
      ]),
    !!run && note("glossary", "Reading the pictures", glossary),
    !!run && note("keys", "Keys", keys),
  );
  part("pictures").hidden = !run;
}
