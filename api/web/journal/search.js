// What a search finds: pages of the journal, and events, the newest first.

import { hrefOf, numberIn } from "../client/address.js";
import { storyOf } from "../replay/lines.js";
import { h } from "../ui/dom.js";
import { readersOf } from "./prose.js";

const PAGE = 30;

/** `place` has the words in `q`. `before` and `older` say how far back the pages and the events begin. */
export async function searchResults(campaign, place, at) {
  const query = { q: place.q, at, order: "desc", limit: PAGE };
  const href = (rest) => hrefOf({ ...place, ...rest });
  // One after the other, since the first search of a long campaign also makes its index.
  const journal = await campaign.get("/pages", { ...query, before: numberIn(place.before) });
  const log = await campaign.get("/events", { ...query, before: numberIn(place.older) });
  const entry = (page) =>
    h("li", { key: page.page }, h("div", h("a", { href: hrefOf(campaign.place("journal", { page: page.page, at })) }, page.title), h("small", readersOf(campaign, page))));
  return h(
    "div.halves",
    h(
      "section.panel.stack",
      { "aria-label": "Pages found" },
      h("h2", "Pages"),
      journal.pages.length ? h("ul.listing", journal.pages.map(entry)) : h("p.muted", "No page has all of these words."),
      journal.next && h("a", { href: href({ before: journal.pages.at(-1).page }) }, "Older pages"),
    ),
    h(
      "section.panel.stack",
      { "aria-label": "Events found" },
      h("h2", "Events"),
      log.events.length ? storyOf(campaign, log.events, undefined, { dated: true }) : h("p.muted", "No event has all of these words."),
      log.next && h("a", { href: href({ older: log.events.at(-1).position }) }, "Older events"),
    ),
  );
}
