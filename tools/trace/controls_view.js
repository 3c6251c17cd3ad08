// The bar of choosers, and the keys that work anywhere on the page.
/** @import {View} from "trace/types.js" */
/** @import {Chooser} from "trace/choosers.js" */
import { choosersOf, stepped } from "trace/choosers.js";
import { button, fill, html } from "trace/dom.js";
import { toFinding } from "trace/picks.js";
import { capitalised } from "trace/words.js";

/**
 * @param {View} view
 * @param {Chooser} chooser
 */
function control({ update }, chooser) {
  const { name, key, options, chosen } = chooser;
  /** @type {(way: string, text: string, by: number) => HTMLElement | false} */
  const stepper = (way, text, by) => {
    const click = () => update(stepped(chooser, by));
    const attributes = { "aria-label": `${way} ${name}`, tabindex: -1, click };
    return options.length > 1 && button(`${way}-${name}`, attributes, text);
  };
  return html(
    "div",
    { class: "control" },
    html("label", { for: name }, capitalised(name), options.length > 1 && html("kbd", {}, key)),
    stepper("previous", "‹", -1),
    html(
      "select",
      { id: name, change: (event) => update(chooser.choose(event.target.selectedIndex)) },
      ...options.map((text, at) => html("option", { selected: at === chosen || undefined }, text)),
    ),
    stepper("next", "›", 1),
  );
}

/** @param {View} view */
export function drawControls(view) {
  fill("controls", ...choosersOf(view).map((chooser) => control(view, chooser)));
}

/**
 * @param {View} view
 * @param {KeyboardEvent} event
 */
export function onPageKey(view, event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const { trace, state, requests, current, update } = view;
  const key = event.key.toLowerCase();
  const by = event.shiftKey ? -1 : 1;
  const chooser = choosersOf(view).find((it) => it.key === key);
  if (chooser) {
    update(stepped(chooser, by));
  } else if (key === "r" && current) {
    update({ request: requests.at((requests.indexOf(current) + by) % requests.length) });
  } else if (key === "f" && trace.spots.length > 0) {
    const count = trace.spots.length;
    update(toFinding(trace, (state.finding + by + count) % count));
  } else if (key === "escape") {
    update(state.cell ? { cell: undefined } : { line: 0, step: -1 });
  } else {
    return;
  }
  event.preventDefault();
}
