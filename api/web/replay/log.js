// The whole log, a page at a time. Unfiltered, it follows the moment being shown.

import { keptReading } from "../client/reading.js";
import { h, patch } from "../ui/dom.js";
import { refusalView } from "../ui/refusal.js";
import { byName, characterName, labelOf } from "../ui/words.js";
import { showEvent } from "./event-dialog.js";
import { logOf } from "./lines.js";

const PAGE = 50;
const LOOK_AHEAD = 15;

/** Everyone who is at the table, and then those who have left it. */
function charactersOf(table, joinings) {
  const present = Object.keys(table.characters).map((id) => ({ id, name: characterName(table, id) }));
  const gone = joinings.filter(({ character }) => !(character in table.characters)).map(({ character, data }) => ({ id: character, name: `${data.name} (gone)` }));
  return [...present.sort(byName), ...gone.sort(byName)];
}

function filters({ table, game }, joinings, chosen) {
  const menu = (field, label, all, entries) =>
    h(
      "select",
      { name: field, key: field, "aria-label": label },
      h("option", { value: "" }, all),
      entries.map(({ id, name }) => h("option", { value: id, selected: id === chosen[field] }, name)),
    );
  return [
    h("input", { name: "q", key: "q", type: "search", placeholder: "Search for words", "aria-label": "Search the log", dir: "auto" }),
    menu("character", "Character", "Any character", charactersOf(table, joinings)),
    menu("type", "Kind of event", "Any event", Object.keys(game.events).map((id) => ({ id, name: labelOf(id) })).sort(byName)),
    menu("actor", "Member", "By anyone", table.members),
    h("input", { name: "session", type: "number", min: 1, max: table.head, placeholder: "Session", "aria-label": "Session" }),
  ];
}

async function readJoinings(campaign) {
  const joinings = [];
  for (let more = true; more; ) {
    const { events, next } = await campaign.get("/events", { type: "CharacterAdded", after: joinings.at(-1)?.position, limit: PAGE * 4 });
    joinings.push(...events);
    more = next;
  }
  return joinings;
}

export function logPanel(campaign, seek) {
  const chosen = {};
  const list = h("div.pages");
  const menus = h("div.filters", { onchange: filter }, filters(campaign, [], chosen));
  let cast = {};
  let moment = {};
  let cursor = {};
  let page = { events: [] };
  let head = null;
  let scrolledFor = null;
  const filtered = () => Object.values(chosen).some(Boolean);

  async function read() {
    const order = cursor.after ? "asc" : "desc";
    const paged = { ...cursor };
    const { events, next } = await campaign.get("/events", { ...chosen, ...paged, as: moment.as, order, limit: PAGE });
    page = paged.after
      ? { events, earlier: true, later: next }
      : { events: events.reverse(), earlier: next, later: paged.before <= campaign.table.head };
    head = campaign.table.head;
    draw();
    const present = String(Object.keys(campaign.table.characters));
    if (present !== cast.present) cast = { present, joinings: await readJoinings(campaign) };
    patch(menus, filters(campaign, cast.joinings, chosen));
  }
  const load = keptReading(campaign, list, read, (problem) => patch(list, refusalView(problem)));

  function filter({ target }) {
    if (!target.reportValidity()) return;
    chosen[target.name] = target.value.trim();
    turn(around());
  }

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

  const node = h("section.panel.feed", { "aria-label": "Log" }, h("header", h("h2", "Log")), menus, list);
  return { node, show };
}
