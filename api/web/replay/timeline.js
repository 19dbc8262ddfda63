// The scrubber, with a lane of marks for each kind of thing that people steer by.

import { keptReading } from "../client/reading.js";
import { h, patch } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { figure } from "../ui/words.js";

const LANES = {
  Sessions: { "session-start": "▌" },
  Rests: { rest: "●" },
  Conditions: { "condition-gained": "◆", "condition-lost": "◇" },
  Disputes: { dispute: "▲", ruling: "△", rewind: "«", correction: "✱", retcon: "↺" },
};
const MARKS_OF_A_KIND = 40;
const ZOOM = 10;
const NARROWEST = 100;

/** `seek` is given the position that the reader asks for. */
export function timeline(campaign, seek) {
  const node = h("div.timeline");
  const slider = h("input", { type: "range", "aria-label": "Position in the campaign", oninput: () => seek(slider.valueAsNumber) });
  const [lanes, tools] = [h("div.lanes", { "aria-hidden": true }), h("div.timeline-tools")];
  node.append(lanes, slider);
  let zoomed = null;
  let loaded = { marks: [], thinned: [] };
  let asked = null;
  let at = 1;
  const range = () => zoomed ?? [1, campaign.table.head];

  async function read() {
    const [from, to] = range();
    loaded = await campaign.get("/timeline", { from, to, limit: MARKS_OF_A_KIND });
    drawMarks();
  }
  // A lost connection is told once, where the table would be.
  const load = keptReading(campaign, node, read, (problem) => problem.passing || patch(tools, refusalView(problem)));

  function zoom(width) {
    const { head } = campaign.table;
    const from = Math.max(1, Math.min(at - Math.floor(width / 2), head - width));
    zoomed = width < head - 1 ? [from, from + width] : null;
    show(at);
  }

  function drawMarks() {
    const [from, to] = range();
    const marks = loaded.marks.filter(({ position }) => position >= from && position <= to);
    const mark = (glyphs, { position, kind, text, superseded }) =>
      kind in glyphs &&
      h(
        "span.mark",
        { class: superseded && "gone", title: text, style: { left: `${(100 * (position - from)) / (to - from || 1)}%` }, onclick: () => seek(position) },
        glyphs[kind],
      );
    patch(lanes, Object.entries(LANES).map(([name, glyphs]) => h("div.lane", { class: name.toLowerCase() }, h("small", name), h("div", marks.map((one) => mark(glyphs, one))))));
    const jumps = Object.entries(LANES).map(([label, glyphs]) =>
      h("optgroup", { label }, marks.filter(({ kind }) => kind in glyphs).map(({ position, text }) => h("option", { value: position }, `${figure(position)} · ${text.slice(0, 70)}`))),
    );
    const onchange = ({ target }) => target.value && seek(Number(target.value));
    patch(
      tools,
      h("select", { "aria-label": "Jump to", onchange }, h("option", { value: "" }, "Jump to…"), jumps),
      campaign.table.head > NARROWEST * 4 && [
        h("button", { disabled: to - from <= NARROWEST, onclick: () => zoom(Math.max(NARROWEST, Math.ceil((to - from) / ZOOM))) }, "Zoom in"),
        h("button", { disabled: !zoomed, onclick: () => zoom((to - from) * ZOOM) }, "Zoom out"),
        h("small.hint", `${figure(from)}–${figure(to)}`, loaded.thinned.length > 0 && ". Zoom in for every mark."),
      ],
    );
  }

  function show(position) {
    at = position;
    const [from, to] = range();
    if (zoomed && (at < from || at > to)) return zoom(to - from);
    Object.assign(slider, { min: from, max: to, value: at, ariaValueText: `Event ${at} of ${campaign.table.head}` });
    const jump = tools.querySelector("select");
    if (jump && jump.value !== String(at)) jump.value = "";
    if (asked === `${from} ${to}`) return;
    asked = `${from} ${to}`;
    drawMarks();
    load();
  }

  return { node, tools, show };
}
