// The numbered list beside a session's report or a dispute: newest first, a page at a time.

import { hrefOf } from "../client/address.js";
import { h } from "../ui/dom.js";

const PAGE = 20;

/** `kind` is `session` or `dispute`. The address may name one of them, and a page by `before`. */
export async function readIndex(campaign, kind, place) {
  const page = await campaign.get(`/${kind}s`, { order: "desc", limit: PAGE, before: place.before });
  const items = page[`${kind}s`];
  return { kind, items, more: Boolean(page.next), before: place.before, chosen: Number(place[kind]) || items[0]?.number };
}

export function indexView(campaign, { kind, items, more, before, chosen }, entry) {
  const href = (rest) => hrefOf(campaign.place(`${kind}s`, rest));
  return h(
    "nav.index",
    { "aria-label": `All ${kind}s` },
    before && h("a", { href: href({}) }, "Newest"),
    items.map((item) => h("a", { key: item.number, href: href({ [kind]: item.number, before }), "aria-current": item.number === chosen }, entry(item))),
    more && h("a", { href: href({ before: items.at(-1).number }) }, "Older"),
  );
}

export const emptyScreen = (title, text) => h("section.panel.empty", h("h2", title), h("p.muted", text));
