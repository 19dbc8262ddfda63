// What belongs to the whole table: where play stands, and what it waits for.

import { h } from "../ui/dom.js";
import { isEmpty } from "../ui/values.js";
import { labelOf, phrase } from "../ui/words.js";

/** The parts that a game's look draws its board with. */
class BoardParts {
  constructor(scene) {
    this.scene = scene;
  }

  name(id) {
    return this.scene.name(id);
  }

  /** A labelled fact, marked if the table's value at `path` has changed. */
  fact(path, label, ...content) {
    const change = this.scene.change(`table.${path}`);
    const mark = change && h("mark", typeof change.was === "number" ? `was ${change.was}` : "changed");
    return h("div.fact", { key: label }, h("p.eyebrow", label, mark), h("div.fact-value", content));
  }

  /** Characters in a row. `state` gives `now`, `done` or nothing for each. */
  order(ids, state) {
    const place = (id) => {
      const now = state(id) === "now";
      return h("li", { key: id, class: state(id), "aria-current": now }, now && "▸ ", state(id) === "done" && "✓ ", this.name(id));
    };
    return h("ol.order", ids.map(place));
  }
}

const anyBoard = (values, parts) =>
  Object.entries(values)
    .filter(([, value]) => !isEmpty(value))
    .map(([name, value]) => parts.fact(name, labelOf(name), value === true ? "Yes" : phrase(value)));

const sessionFact = ({ session }) => h("div.fact", h("p.eyebrow", "Session"), h("div.fact-value", session ?? "None"));

/** The standing facts, such as the Round. What is under way is left to whoever draws the next step. */
export const factsView = (scene, ...more) =>
  h("div.facts", sessionFact(scene.table), (scene.look.facts ?? anyBoard)(scene.table.table, new BoardParts(scene)), more);

/** All of it, with no controls. Past `mostWaits` lines of what waits, the last line counts the rest. */
export function boardView(scene, mostWaits = Infinity) {
  const { table, look } = scene;
  const waits = table.waiting_for.map(({ text }) => text);
  if (waits.length > mostWaits) waits.splice(mostWaits - 1, Infinity, `And ${waits.length - mostWaits + 1} more.`);
  const wait = (text) => h("li", h("p", h("span.tag", "Waiting"), text));
  return h(
    "section.board",
    { "aria-label": `Where play stood at event ${table.position}` },
    factsView(scene, look.underWay?.(table.table, new BoardParts(scene))),
    waits.length > 0 && h("ul.waits", waits.map(wait)),
  );
}
