// Everyone at a glance, in the order of play.

import { h } from "../ui/dom.js";

/** Without a look, the first value that has a maximum. */
function anyGlance(sheet) {
  const name = Object.keys(sheet).find((one) => `max_${one}` in sheet);
  return { meter: name && [sheet[name], sheet[`max_${name}`]] };
}

/** `choose` gets the id of the character that is tapped. Without it, there is nothing to tap. */
export function rosterView(scene, choose) {
  const { table, look, focus } = scene;
  const ids = [...new Set([...(look.order?.(table.table) ?? []), ...Object.keys(table.characters)])].filter((id) => id !== "gm");
  ids.sort((a, b) => table.characters[a].benched - table.characters[b].benched);
  const token = (id) => {
    const { sheet, owner, piles, benched } = table.characters[id];
    const { meter, note, down } = (look.glance ?? anyGlance)(sheet, piles);
    const turn = table.session && look.turn?.(table.table) === id;
    const state = turn ? "turn" : scene.isAwaited(id) ? "awaited" : look.hasGone?.(table.table, id) && "gone";
    const marks = { turn: ["▸", "has the turn"], awaited: ["•", "awaited"], gone: ["✓", "has gone"] }[state];
    const conditions = sheet.conditions?.map(({ name }) => name) ?? [];
    return h(
      choose ? "button.token" : "div.token",
      { key: id, class: [state, down && "down", benched && "benched", owner !== id && "unit"], "data-character": id, "aria-current": id === focus, onclick: () => choose?.(id) },
      h("span.token-name", h("b", scene.name(id)), marks && h("i", { role: "img", "aria-label": marks[1] }, marks[0])),
      h("small", benched && "Benched · ", meter && h("b", `${meter[0]}/${meter[1]} `), conditions.length > 0 && h("span.afflicted", { role: "img", "aria-label": conditions.join(", "), title: conditions.join(", ") }, `◆${conditions.length} `), note),
      meter && h("span.bar", { class: meter[0] * 3 <= meter[1] && "low" }, h("span", { style: { width: `${Math.min(100, (100 * meter[0]) / meter[1])}%` } })),
    );
  };
  return ids.length > 0 && h("div.tokens", { role: "group", "aria-label": "Characters", class: ids.length > 8 ? "crowd" : ids.length > 4 && "many" }, ids.map(token));
}

/** A crowd scrolls sideways on a phone. Bring the character in front into view, without moving the page. */
export function showInRoster(root) {
  const token = root.querySelector(".token[aria-current=true]");
  token?.parentNode.scrollTo({ left: token.offsetLeft - token.parentNode.clientWidth / 2 });
}
