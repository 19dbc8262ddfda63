// The parts of the check that look the same on the page and in the file.

import { fill, h } from "../ui/dom.js";
import { figure } from "../ui/words.js";
import { Unusable } from "./faults.js";
import { NOT_COVERED } from "./verdict.js";

const MARKS = { sound: "✓", undecided: "?", failed: "✕" };
const LONGEST_BUSY_MS = 50;

export const verdictView = ({ level, title, lines }, ...more) =>
  h("div.check-verdict", { class: level }, h("h3", h("span", { "aria-hidden": true }, MARKS[level]), title), lines.map((line) => h("p", line)), more);

export const limitsView = (unfolded) =>
  h(
    "details.fold",
    { open: unfolded },
    h("summary", "What this check leaves out"),
    h(
      "div.stack.tight",
      h("p", "It tells whether history was rewritten, and no more. The command “cardledger verify” also looks into these:"),
      h("ul.check-limits", NOT_COVERED.map((line) => h("li", line))),
      h("p", "Neither can tell whether the host has looked at a hand or a deck, or has added an event in your name."),
    ),
  );

/** A button that runs one check at a time, and the place where its progress and its verdict show.
 * `run` is given the function to report progress to, and gives the nodes of the verdict. */
export function checkRunner(run) {
  const button = h("button.primary", { onclick: start }, "Check the record");
  const [bar, count] = [h("progress", { "aria-label": "Events checked" }), h("span.hint")];
  const underWay = h("div.check-progress", { hidden: true }, bar, count, h("button", { onclick: stop }, "Stop"));
  const outcome = h("div", { role: "status" });
  let running = null;

  function show(current, ...nodes) {
    running = current;
    underWay.hidden = !current;
    button.setAttribute("aria-busy", Boolean(current));
    fill(outcome, nodes);
  }
  function stop() {
    running?.abort();
    show(null);
  }
  async function start() {
    if (running) return;
    const own = new AbortController();
    let rested = performance.now();
    async function progress(done, total) {
      if (!outcome.isConnected) own.abort();
      own.signal.throwIfAborted();
      bar.value = done / Math.max(total, done, 1);
      count.textContent = `${figure(done)} of ${figure(total)} events`;
      // Let the browser draw. A hidden tab has nothing to draw, and its timers are slowed.
      if (document.hidden || performance.now() - rested < LONGEST_BUSY_MS) return;
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    bar.removeAttribute("value");
    count.textContent = "Starting…";
    show(own);
    try {
      const nodes = await run(progress);
      if (own.signal.aborted) return;
      show(null, nodes);
      outcome.scrollIntoView({ block: "nearest" });
    } catch (error) {
      if (!own.signal.aborted) show(null, verdictView({ level: "undecided", title: "The check could not be finished", lines: [error.message] }));
    }
  }
  return { node: h("div.stack.tight", h("div.buttons", button), underWay, outcome), start, stop };
}

/** A place to drop or pick files. `take` is given each one, and may answer with a line to show. */
export function filePicker(label, take, { multiple } = {}) {
  const outcome = h("div", { role: "status" });
  // The input lies unseen over the whole label, and so takes what is dropped there.
  const input = h("input.unseen", { type: "file", multiple, onchange });
  async function read(file) {
    try {
      const line = await take(file);
      return line && h("p.hint", line);
    } catch (error) {
      return h("p.refusal", `${file.name} ${error instanceof Unusable ? "cannot be used" : "could not be read"}. ${error.message}`);
    }
  }
  async function onchange() {
    const files = [...input.files];
    input.value = "";
    if (files.length) fill(outcome, await Promise.all(files.map(read)));
  }
  return h("div.stack.tight", h("label.dropzone", input, label), outcome);
}
