// A sheet of any game, drawn from the shapes of its values. A game's look may draw some of them itself.

import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { isEmpty } from "../ui/values.js";
import { labelOf, phrase } from "../ui/words.js";
import { explain } from "./explanation.js";

/** The parts that sheets are made of. Each marks its own change, and explains itself when selected. */
class SheetParts {
  constructor(scene, id) {
    Object.assign(this, { scene, id, sheet: scene.table.characters[id].sheet });
  }

  #button(spec, path, label, more, ...children) {
    const change = this.scene.change(`characters.${this.id}.sheet.${path}`);
    const onclick = guarded(() => explain(this.scene, this.id, path, label));
    const was = ["number", "string"].includes(typeof change?.was) ? `was ${change.was}` : "new";
    const marked = change && this.scene.before.characters[this.id];
    return h(spec, { key: path, class: [marked && "changed", more], onclick }, children, marked && h("mark", was));
  }

  tile(path, label, value, note, trend) {
    return this.#button("button.tile", path, label, trend, h("small", label), h("b", value), note && h("span.note", note));
  }

  meter(path, label, value, most) {
    const bar = h("span.bar", h("span", { style: { width: `${most ? Math.min(100, (100 * value) / most) : 0}%` } }));
    return this.#button("button.meter", path, label, value * 3 <= most && "low", h("small", label), bar, h("b", `${value} / ${most}`));
  }

  badge(path, text, alarming) {
    return this.#button("button.badge", path, text, alarming && "alarm", text);
  }

  conditions() {
    return this.sheet.conditions.map(({ name, pile }, index) =>
      this.#button("button.badge.condition", `conditions.${index}`, name, null, name, h("small", `in ${labelOf(pile)}`)),
    );
  }

  /** A named line of text. Each item is a string, or has a `name` and perhaps a `text`. */
  line(path, label, items) {
    if (!items.length) return null;
    const changed = this.scene.before?.characters[this.id] && this.scene.change(`characters.${this.id}.sheet.${path}`);
    const item = (one) => h("dd", phrase(one), one.text && h("span.muted", ` ${one.text}`));
    return h("div", { key: path }, h("dt", label, changed && h("mark", "changed")), items.map(item));
  }
}

function drawRest(parts, drawn) {
  const { sheet } = parts;
  const found = { tiles: [], meters: [], badges: [], lines: [] };
  const add = (path, label, value) => {
    if (typeof value === "number") found.tiles.push(parts.tile(path, label, value));
    else if (isEmpty(value)) return;
    else if (value === true) found.badges.push(parts.badge(path, label));
    else if (value.constructor === Object && !value.name) {
      for (const [name, inner] of Object.entries(value)) add(`${path}.${name}`, path === "extras" ? name : labelOf(name), inner);
    } else found.lines.push(parts.line(path, label, value[0]?.name ? value : [phrase(value)]));
  };
  for (const [name, value] of Object.entries(sheet)) {
    if (drawn.includes(name) || (name.startsWith("max_") && name.slice(4) in sheet)) continue;
    if (`max_${name}` in sheet) found.meters.push(parts.meter(name, labelOf(name), value, sheet[`max_${name}`]));
    else if (name === "conditions" && value[0]?.pile) found.badges.push(parts.conditions());
    else add(name, labelOf(name), value);
  }
  return found;
}

/** A `brief` sheet has only those of its lines that have changed. */
export function sheetView(scene, id, brief) {
  if (id === "gm") return null;
  const parts = new SheetParts(scene, id);
  const own = scene.look.sheet?.(parts.sheet, parts) ?? {};
  const rest = drawRest(parts, scene.look.drawn ?? []);
  const section = (spec, name, keep = Boolean) => {
    const nodes = [own[name], rest[name]].flat(Infinity).filter(Boolean).filter(keep);
    return nodes.length > 0 && h(spec, nodes);
  };
  return h(
    "div.sheet",
    section("div.tiles", "tiles"),
    section("div.meters", "meters"),
    section("div.badges", "badges"),
    section("dl.lines", "lines", (line) => !brief || line.querySelector("mark")),
  );
}
