// A character at a glance, as the rest of the table sees them.

import { h } from "../ui/dom.js";
import { counted, memberName } from "../ui/words.js";
import { spreads, stacks } from "./piles.js";
import { sheetView } from "./sheet.js";

/** With `open`, the name is a button. */
export function characterHeading(scene, id, open) {
  const { name, player, reported } = scene.table.characters[id];
  const title = id === "gm" ? "The GM's cards" : name;
  return h(
    "header.who",
    h("h2", open ? h("button.name", { onclick: open }, title) : title),
    id !== "gm" && h("span.muted", player ? memberName(scene.table, player) : "run by the GM"),
    reported?.count > 0 && h("span.muted", `${counted(reported.count, "card")} reported`),
    scene.before && !scene.before.characters[id] && h("mark", "new"),
    scene.look.turn?.(scene.table.table) === id ? h("span.tag", "▸ Turn") : scene.isAwaited(id) && h("span.tag", "Awaited"),
  );
}

export function characterPanel(scene, id, open) {
  const { name, owner } = scene.table.characters[id];
  return h(
    "article.character",
    { key: id, "aria-label": name },
    characterHeading(scene, id, open),
    sheetView(scene, id, true),
    owner === id && h("div.mat", spreads(scene, id), stacks(scene, id)),
  );
}
