// The exact odds, before the cards are drawn.

import { coalesced } from "../client/api.js";
import { lookOf } from "../games/looks.js";
import { fill, h } from "../ui/dom.js";
import { labelOf } from "../ui/words.js";

// The odds stay in sight beside the form's button, so a longer list would cover the form.
const MOST_OUTCOMES = 6;
const GATHERING = 60;

/** A chance that is not certain is never rounded to look so. */
function percent(chance) {
  if (chance > 0.999 && chance < 1) return ">99.9%";
  return chance > 0 && chance < 0.001 ? "<0.1%" : `${Number((chance * 100).toFixed(1))}%`;
}

export function wholePercent(chance) {
  if (chance > 0.99 && chance < 1) return ">99%";
  return chance > 0 && chance < 0.01 ? "<1%" : `${Math.round(chance * 100)}%`;
}

function oddsView({ question, probability, fraction, outcomes, basis }) {
  const outcome = (one) => h("li", `${labelOf(one.outcome)} `, h("b", percent(one.probability)));
  const list = h("ul.outcomes", { tabindex: outcomes.length > MOST_OUTCOMES ? 0 : null }, outcomes.map(outcome));
  return [
    h("p.chance", h("b", { title: fraction }, percent(probability)), question),
    h("span.bar", h("span", { style: { width: `${probability * 100}%` } })),
    outcomes.length > MOST_OUTCOMES ? h("details.fold", h("summary", "Every outcome"), list) : outcomes.length > 2 && list,
    h("small.hint", basis),
  ];
}

/** `ask` gives the query, or null while it is incomplete. */
function oddsPanel(campaign, ask) {
  const node = h("div.odds", { role: "status", "aria-label": "Odds" });
  const update = coalesced(async () => {
    const query = ask();
    if (!query) return fill(node);
    fill(node, await campaign.get("/odds", query).then(oddsView, (problem) => h("small.hint", `No odds: ${problem.detail}`)));
  });
  update();
  return { node, update };
}

export const hasOdds = (game, command) => Boolean(game.odds?.commands.includes(command));

/** The odds of a command, from the fields that `read` gives as they stand. */
export function oddsOfCommand(campaign, read) {
  const { properties, required } = campaign.game.odds.schema;
  return oddsPanel(campaign, () => {
    const body = read();
    const query = Object.fromEntries(["character", ...Object.keys(properties)].map((name) => [name, body[name]]));
    return required.every((name) => name in body) ? { ...query, ...lookOf(campaign.game).oddsQuery?.(body) } : null;
  });
}

/** In a game whose odds are about a card, those of a card that is still in the deck. */
export function oddsOfDrawing({ campaign, table, moment }, owner, card) {
  const placed = Object.values(table.characters[owner].piles).some((pile) => pile.cards?.some(({ id }) => id === card.id));
  if (placed || String(campaign.game.odds?.schema.required) !== "card") return null;
  return oddsPanel(campaign, () => ({ ...moment, character: owner, card: card.id })).node;
}

/** Chances for the buttons of the live table, each asked for once while its character and their cards stay as they are. */
export class OddsCache {
  #byCharacter = new Map();
  #timer = null;

  constructor(campaign, onLoad) {
    Object.assign(this, { campaign, onLoad });
  }

  #answersFor(id) {
    const { table, recent } = this.campaign;
    const { owner } = table.characters[id];
    const touched = recent.findLast((event) => event.type === "Rewound" || [id, owner].includes(event.character))?.position;
    const state = JSON.stringify([table.characters[id], table.characters[owner], touched, table.settings]);
    if (this.#byCharacter.get(id)?.state !== state) this.#byCharacter.set(id, { state, answers: new Map() });
    return this.#byCharacter.get(id).answers;
  }

  /** A row of buttons asks for a dozen chances at once, and one drawing does for them all. */
  #redrawSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.onLoad, GATHERING);
  }

  /** Undefined until it has come, and null if it is not the reader's to know. */
  chance(query) {
    const [key, answers] = [JSON.stringify(query), this.#answersFor(query.character)];
    if (!answers.has(key)) {
      answers.set(key, undefined);
      this.campaign.get("/odds", query).catch(() => null).then((odds) => {
        answers.set(key, odds);
        this.#redrawSoon();
      });
    }
    return answers.get(key) && answers.get(key).probability;
  }
}
