// What belongs to the whole table: where play stands, and what it waits for.

import { h } from "../ui/dom.js";
import { isEmpty } from "../ui/values.js";
import { characterName, labelOf, phrase } from "../ui/words.js";

/** The parts that a game's look draws its board with. */
class BoardParts {
  constructor(scene) {
    this.scene = scene;
  }

  name(id) {
    return characterName(this.scene.table, id);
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

/** `answer` gives the buttons for one thing that the table waits for. */
export function boardView(scene, answer = () => []) {
  const { table } = scene;
  const parts = new BoardParts(scene);
  const wait = (one) => {
    const mine = !scene.moment && scene.plays(one.character);
    return h(
      "li",
      { key: one.text, class: mine && "mine" },
      h("p", h("span.tag", mine ? "Your move" : "Waiting"), one.text),
      h("div.buttons", answer(one)),
    );
  };
  return h(
    "section.board",
    { "aria-label": scene.moment ? `Where play stood at event ${table.position}` : "Where play stands" },
    h(
      "div.facts",
      h("div.fact", h("p.eyebrow", "Session"), h("div.fact-value", table.session ?? "None")),
      (scene.look.board ?? anyBoard)(table.table, parts),
    ),
    table.waiting_for.length > 0 && h("ul.waits", table.waiting_for.map(wait)),
  );
}
