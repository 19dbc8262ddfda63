// A move of the past, as a retcon sees it, and the table on which it was made.

import { commandAfter } from "../replay/moments.js";
import { logOf, said } from "../replay/lines.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";

const MOST_EVENTS_TOLD = 6;
const PAGE = 30;

const eventsFrom = async (campaign, position, limit) => (await campaign.get("/events", { after: position - 1, limit })).events;

/** The move that an event belongs to. An edit names it by `position`, and `before` is the table that it was made on.
 * Its `body` is as the latest retcon left it. An approval has the position of its `request`. */
export async function readMove(campaign, position) {
  const [stored, [event]] = await Promise.all([campaign.get(`/events/${position}/command`), eventsFrom(campaign, position, 1)]);
  const { name, last, withheld, request } = stored;
  if (event.type === "CommandEdited") {
    const { origin, first, command } = event.data;
    if (!origin) return readMove(campaign, first);
    return { position, name: command, body: stored.added_body, withheld, before: event.data.last, last: event.data.last, words: event.text };
  }
  const events = await eventsFrom(campaign, stored.position, Math.min(MOST_EVENTS_TOLD, last - stored.position + 1));
  const body = stored.edited_body ?? stored.body;
  const since = stored.retconned_by && (stored.edited_body ? "changed" : "left out");
  return { position: stored.position, name, body, withheld, request, before: stored.position - 1, last, since, words: said(events) };
}

/** The campaign as it stood after a command, for forms to take their options from. */
export async function campaignAt(campaign, at) {
  const [table, offered] = await Promise.all([campaign.get("", { at }), campaign.get("/actions", { at })]);
  return Object.assign(Object.create(campaign), { table, actions: [...offered.actions, ...offered.blocked], moment: { at } });
}

/** The GM picks a line of the log, which opens on the page that ends with the move at `near`. It gives the position, or null. */
export async function pickMove(campaign, near) {
  const list = h("div.pages");
  let picked = null;
  function select({ position }) {
    picked = position;
    dialog.close();
  }
  async function turn(before) {
    const { events, next } = await campaign.get("/events", { before, order: "desc", limit: PAGE });
    const button = (label, to) => h("button.quiet", { onclick: guarded(() => turn(to)) }, label);
    const standing = events.filter(({ superseded }) => !superseded).reverse();
    fill(list, before <= campaign.table.head && button("Later", before + PAGE), logOf(campaign, standing, { select }), next && button("Earlier", events.at(-1).position));
    list.closest("dialog")?.scrollTo(0, 0);
  }
  await turn((near ? await commandAfter(campaign, near - 1) : campaign.table.head) + 1);
  const dialog = openDialog("Which move?", h("p.muted", "Pick the move to change or leave out, or the one after which something was forgotten."), list);
  await dialog.closed;
  return picked;
}
