// The journal's pages, and the box that searches them and the log.

import { go, hrefOf, numberIn, rewrite } from "../client/address.js";
import { keptReading } from "../client/reading.js";
import { pageView, writeButton } from "../journal/page-view.js";
import { readersOf } from "../journal/prose.js";
import { searchResults } from "../journal/search.js";
import { fill, h, patch } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { figure } from "../ui/words.js";
import { emptyScreen } from "./index-list.js";

const PAGE = 20;

function indexView(campaign, { pages, next }, { before, at }, chosen) {
  const href = (rest) => hrefOf(campaign.place("journal", { at, ...rest }));
  const entry = (one) => [h("b", one.title), h("small", readersOf(campaign, one))];
  return h(
    "nav.index",
    { "aria-label": "All pages" },
    before && h("a", { href: href({}) }, "Newest"),
    pages.map((one) => h("a", { key: one.page, href: href({ page: one.page, before }), "aria-current": one.page === chosen }, entry(one))),
    next && h("a", { href: href({ before: pages.at(-1).page }) }, "Older"),
  );
}

function missing(problem) {
  if (problem.status !== 404) throw problem;
  return emptyScreen("There is no such page for you", "It may be for other readers, or the link may be cut short.");
}

export function journalScreen(root, campaign) {
  const box = h("input", { type: "search", "aria-label": "Search the campaign", placeholder: "Search pages and events", dir: "auto" });
  const [tools, notice, body] = [h("div.buttons"), h("div.notices"), h("div")];
  let place = {};
  let at;

  function search(event) {
    event.preventDefault();
    go(campaign.place("journal", { q: box.value.trim(), at }));
  }

  async function pages(asked) {
    const before = numberIn(asked.before);
    const index = await campaign.get("/pages", { at, before, order: "desc", limit: PAGE });
    const chosen = numberIn(asked.page) ?? index.pages[0]?.page;
    if (!chosen) return emptyScreen("No page yet", "The journal keeps recaps, house rules, backstories and secrets.");
    const view = await campaign.get(`/pages/${chosen}`, { at }).then((page) => pageView(campaign, page, at), missing);
    // The choice goes into the address, so that a newer page never takes its place under the reader's hand.
    if (asked === place && root.isConnected) rewrite({ ...asked, page: chosen });
    return h("div.columns.indexed", indexView(campaign, index, { before, at }, chosen), h("div.main", { key: chosen }, view));
  }

  async function read() {
    const asked = place;
    const view = await (asked.q ? searchResults(campaign, asked, at) : pages(asked));
    if (asked === place) patch(body, view);
  }

  const load = keptReading(campaign, root, read, (problem) => patch(body, refusalView(problem)));
  fill(root, h("div.main", h("div.journal-bar", h("form.copy-box", { role: "search", onsubmit: search }, box, h("button", { type: "submit" }, "Search")), tools), notice, body));
  return (next) => {
    if (next.q !== place.q) box.value = next.q ?? "";
    place = next;
    at = numberIn(place.at) <= campaign.table.head ? numberIn(place.at) : undefined;
    patch(tools, place.q && h("a.button", { href: hrefOf(campaign.place("journal", { at })) }, "All pages"), !at && writeButton(campaign, "Write a page"));
    patch(notice, at && h("p.notice", `This is the journal as it stood at event ${figure(at)}. `, h("a", { href: hrefOf({ ...place, at: null }) }, "Back to now")));
    load();
  };
}
