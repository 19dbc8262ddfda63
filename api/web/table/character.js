// A character at a glance, as the rest of the table sees them.

import { h } from "../ui/dom.js";
import { counted, memberName } from "../ui/words.js";
import { belongingsView } from "./belongings.js";
import { spreads, stacks } from "./piles.js";
import { sheetView } from "./sheet.js";

function characterHeading(scene, id) {
  const { player, reported, benched } = scene.table.characters[id];
  const title = id === "gm" ? "The GM's cards" : scene.name(id);
  return h(
    "header.who",
    h("h2", title),
    id !== "gm" && h("span.muted", player ? memberName(scene.table, player) : "run by the GM"),
    benched && h("span.tag", "On the bench"),
    reported?.count > 0 && h("span.muted", `${counted(reported.count, "card")} reported`),
    scene.before && !scene.before.characters[id] && h("mark", "new"),
    scene.table.session && scene.look.turn?.(scene.table.table) === id ? h("span.tag", "▸ Turn") : scene.isAwaited(id) && h("span.tag", "Awaited"),
  );
}

/** A `whole` panel has every line of the sheet. */
export function characterPanel(scene, id, { whole } = {}) {
  const { owner } = scene.table.characters[id];
  return h(
    "article.character",
    { key: id, "aria-label": scene.name(id) },
    characterHeading(scene, id),
    sheetView(scene, id, !whole),
    belongingsView(scene, id),
    owner === id && h("div.mat", spreads(scene, id), stacks(scene, id)),
  );
}
