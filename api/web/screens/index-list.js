// A screen of numbered things, sessions or disputes: the list, newest first, beside the one that is chosen.

import { hrefOf, numberIn, rewrite } from "../client/address.js";
import { keptReading } from "../client/reading.js";
import { h, patch } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";

const PAGE = 20;

function indexView(campaign, { kind, entry }, { items, more, before }, chosen) {
  const href = (rest) => hrefOf(campaign.place(`${kind}s`, rest));
  return h(
    "nav.index",
    { "aria-label": `All ${kind}s` },
    before && h("a", { href: href({}) }, "Newest"),
    items.map((item) => h("a", { key: item.number, href: href({ [kind]: item.number, before }), "aria-current": item.number === chosen }, entry(item))),
    more && h("a", { href: href({ before: items.at(-1).number }) }, "Older"),
  );
}

async function readIndex(campaign, kind, before) {
  // A number that is past the server's bounds is past every session and dispute too.
  const paged = before <= campaign.table.head ? before : undefined;
  const page = await campaign.get(`/${kind}s`, { order: "desc", limit: PAGE, before: paged });
  const items = page[`${kind}s`];
  return !items.length && paged ? readIndex(campaign, kind) : { items, more: Boolean(page.next), before: paged };
}

export const emptyScreen = (title, text) => h("section.panel.empty", h("h2", title), h("p.muted", text));

/** Gives a function that draws the screen for an address.
 *
 * `things` has `kind` (`session` or `dispute`), `empty` (what to show if there is none), `entry(item)` for the list,
 * `view(number)`, which reads one and draws it, and perhaps `first()`, the number to open if the address names none. */
export function numberedScreen(root, campaign, things) {
  const { kind } = things;
  let place = {};

  function missing(problem) {
    if (problem && problem.status !== 404) throw problem;
    return emptyScreen(`There is no such ${kind}`, "The link may be mistyped, or cut short. Choose one from the list.");
  }

  async function read() {
    const asked = place;
    const index = await readIndex(campaign, kind, numberIn(asked.before));
    if (!index.items.length) return patch(root, things.empty());
    const chosen = asked[kind] ? numberIn(asked[kind]) : ((!index.before && (await things.first?.())) || index.items[0].number);
    const view = chosen <= campaign.table.head ? await things.view(chosen).catch(missing) : missing();
    if (asked !== place || !root.isConnected) return;
    // The choice goes into the address, so that a newer one never takes its place under the reader's hand.
    if (!asked[kind]) rewrite((place = { ...asked, [kind]: chosen }));
    patch(root, h("div.columns.indexed", indexView(campaign, things, index, chosen), h("div.main", { key: chosen }, view)));
  }

  const load = keptReading(campaign, root, read, (problem) => patch(root, refusalView(problem)));
  return (next) => {
    place = next;
    load();
  };
}
