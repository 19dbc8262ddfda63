// The whole log, a page at a time. Unfiltered, it follows the moment being shown.

import { coalesced } from "../client/api.js";
import { h, patch } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { labelOf } from "../ui/words.js";
import { showEvent } from "./event-dialog.js";
import { logOf } from "./lines.js";

const PAGE = 50;
const LOOK_AHEAD = 15;

function filters({ table, game }, chosen, onchange) {
  const menu = (name, label, all, entries) =>
    h("select", { name, "aria-label": label }, h("option", { value: "" }, all), entries.map(([value, text]) => h("option", { value }, text)));
  const take = ({ target }) => {
    if (!target.validity.valid) return;
    chosen[target.name] = target.value;
    onchange();
  };
  return h(
    "div.filters",
    { onchange: take },
    menu("character", "Character", "Any character", Object.entries(table.characters).map(([id, { name }]) => [id, name])),
    menu("type", "Kind of event", "Any event", Object.keys(game.events).map((type) => [type, labelOf(type)])),
    menu("actor", "Member", "By anyone", table.members.map(({ id, name }) => [id, name])),
    h("input", { name: "session", type: "number", min: 1, placeholder: "Session", "aria-label": "Session" }),
  );
}

export function logPanel(campaign, seek) {
  const chosen = {};
  const list = h("div.pages");
  let moment = {};
  let cursor = {};
  let page = { events: [] };
  let head = null;
  let scrolledFor = null;
  const filtered = () => Object.values(chosen).some(Boolean);

  const load = coalesced(async () => {
    const order = cursor.after ? "asc" : "desc";
    const paged = { ...cursor };
    try {
      const { events, next } = await campaign.get("/events", { ...chosen, ...paged, as: moment.as, order, limit: PAGE });
      page = paged.after
        ? { events, earlier: true, later: next }
        : { events: events.reverse(), earlier: next, later: paged.before <= campaign.table.head };
      head = campaign.table.head;
      draw();
    } catch (problem) {
      patch(list, refusalView(problem));
    }
  });

  function turn(to) {
    cursor = to;
    load();
  }

  function draw() {
    const { events, earlier, later } = page;
    // A first tap shows the moment, and a second opens the line.
    const select = (event) => (event.position === moment.at ? showEvent(campaign, event) : seek(event.position));
    patch(
      list,
      later && h("button.quiet", { key: "later", onclick: () => turn({ after: events.at(-1)?.position ?? cursor.before - 1 }) }, "Later"),
      events.length ? logOf(campaign, events, { select, current: moment.at }) : h("p.muted", "No event matches."),
      earlier && h("button.quiet", { key: "earlier", onclick: () => turn({ before: events[0]?.position ?? cursor.after + 1 }) }, "Earlier"),
    );
    // Someone else's move redraws the page, and must not take the reader's place in it.
    const showing = `${moment.at} ${events[0]?.position}`;
    if (showing === scrolledFor) return;
    scrolledFor = showing;
    const current = list.querySelector("[aria-current=true]");
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 3 : 0;
  }

  const around = () => (filtered() ? {} : { before: Math.max(moment.at + LOOK_AHEAD, PAGE + 1) });

  function show(next) {
    const sameEyes = page.events.length > 0 && next.as === moment.as;
    const stays = sameEyes && (filtered() || next.at === moment.at || page.events.some((event) => event.position === next.at));
    moment = next;
    if (!stays) turn(around());
    else if (head === campaign.table.head) draw();
    else load();
  }

  const node = h("section.panel.feed", { "aria-label": "Log" }, h("header", h("h2", "Log")), filters(campaign, chosen, () => turn(around())), list);
  return { node, show };
}
