// The latest result, with its breakdown. It stays until the next, and the newest move since is told beneath it.

import { said } from "../replay/lines.js";
import { cardFace, faceOf, namedFace } from "../table/card.js";
import { h } from "../ui/dom.js";
import { toast } from "../ui/toast.js";
import { Draft } from "./draft.js";
import { redoWith } from "./mending.js";
import { openButton, sendButton } from "./move-buttons.js";
import { inGroup } from "./offers.js";

const MOST_FOLLOWING = 12;
const OFF_THE_TABLE = ["Prepared", "PreparedDiscarded"];

/** Finds the latest result, and goes back for it if it is older than the events that the page holds. */
export class LatestResult {
  #older = { key: null, events: [] };

  constructor(campaign, onLoad) {
    Object.assign(this, { campaign, onLoad });
  }

  /** The event that tells it, and those of the same command that follow. */
  events({ look, table }) {
    const { recent, readings } = this.campaign;
    if (!look.result || !table.session) return [];
    const index = recent.findLastIndex((event) => this.#counts(event, look, table));
    const key = `${table.session} ${readings}`;
    if (index >= 0) this.#older = { key, events: this.#withFollowing(recent.slice(index)) };
    else if (key !== this.#older.key) {
      this.#older = { key, events: [] };
      if (recent[0].session === table.session) this.#fetch(this.#older, look, table).catch(() => (this.#older.key = null));
    }
    return this.#older.events;
  }

  #counts(event, look, table) {
    return event.type === look.result.type && !event.superseded && event.session === table.session;
  }

  #withFollowing(events) {
    return events.filter((event) => event.command.position === events[0].command.position);
  }

  async #fetch(into, look, table) {
    const page = await this.campaign.get("/events", { type: look.result.type, session: table.session, order: "desc", limit: MOST_FOLLOWING });
    const found = page.events.find((event) => this.#counts(event, look, table));
    if (!found) return;
    into.events = this.#withFollowing((await this.campaign.get("/events", { after: found.position - 1, limit: MOST_FOLLOWING })).events);
    this.onLoad();
  }
}

/** Someone who made a move from far down the page cannot see its result, and is told it where they are. */
export function tellIfOutOfSight(root, campaign, news) {
  const own = news.filter(({ actor, type }) => actor === campaign.me.id && !OFF_THE_TABLE.includes(type));
  if (own.length && root.querySelector(".result").getBoundingClientRect().bottom < 0) toast(said(own));
}

function takeBackButton(decision) {
  const [action] = inGroup(decision.scene, "undo");
  if (!action || decision.question) return null;
  return action.command === "undo" ? sendButton(decision, new Draft(decision.scene, action), { quiet: true }) : openButton(decision, action, { label: "Take back" });
}

/** `face` draws one of its cards. */
export const verdictView = (first, { verdict, cards = [], dice = [] }, face) =>
  h("div.verdict", { key: first.position }, h("b", verdict), h("div.shown", cards.map(face), dice.map(({ die, result }) => h("span.die", { class: die, "aria-hidden": true }, result))));

/** `events` are those of the latest result, if there is one. */
export function resultView(decision, events, openLog) {
  const { scene, campaign } = decision;
  const { table, look } = scene;
  const [first, ...following] = events;
  const last = campaign.recent.findLast(({ type }) => !OFF_THE_TABLE.includes(type)) ?? campaign.recent.at(-1);
  const latest = campaign.recent.filter((event) => event.command.position === last.command.position);
  const result = first ? look.result.read(first.data, scene, first) : {};
  const { tone, cards = [], detail } = result;
  const since = latest[0].command.position === first?.command.position ? [] : latest;
  const face = (named) => {
    const card = faceOf(table, table.characters[first.character]?.owner, named);
    const onclick = redoWith(decision, card);
    return onclick ? h("button.card-button", { onclick }, h("span.spoken", "Wrong card? "), namedFace(card, look)) : cardFace(card, look);
  };
  return h(
    "section.result",
    { "aria-label": "Latest result", class: tone },
    first && verdictView(first, result, face),
    h(
      "div.told",
      { "aria-live": "polite" },
      first && h("p.outcome", { tabindex: 0 }, first.retconned_by && [h("span.tag", "Changed since"), " "], detail ?? first.text, " ", h("b", said(following))),
      cards.some((card) => redoWith(decision, card)) && h("p.since", "Wrong card? Tap it."),
      since.length > 0 && h("p.since", { class: !first && "alone" }, said(since)),
    ),
    h("div.result-tools", h("button.log-button", { onclick: openLog }, "Log"), takeBackButton(decision)),
  );
}
