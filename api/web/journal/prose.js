// What a page says, from the tree that the server made of its Markdown, and who may read it.

import { h } from "../ui/dom.js";
import { listed, memberName } from "../ui/words.js";

function nodeOf(part) {
  if (typeof part === "string") return part;
  const { tag, children = [], href, start } = part;
  const node = h(tag, href ? { href, target: "_blank", rel: "noreferrer" } : { start }, children.map(nodeOf));
  return tag === "table" ? h("div.scroller", { tabindex: 0, role: "group", "aria-label": "A table" }, node) : node;
}

export const proseOf = ({ content }) => h("div.prose", { dir: "auto" }, content.map(nodeOf));

export function readersOf({ table }, { audience }) {
  if (Array.isArray(audience)) return `Only for ${listed(audience.map((id) => memberName(table, id)))}`;
  return audience === "gm" ? "For the GM" : "For the whole table";
}
