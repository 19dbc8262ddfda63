// Where a form finds the values of id-valued fields, so that nobody types an id.

import { lookOf } from "../games/looks.js";
import { faceOf, STANDARD_DECK } from "../table/card.js";
import { cardsIn } from "../table/pile-contents.js";
import { byName, characterName, labelOf } from "../ui/words.js";
import { deckField } from "./decks.js";

const LONGEST_HAND = 8;

export function cardOption(campaign, owner, card) {
  const face = card.kind ? card : faceOf(campaign.table, owner, card);
  return { value: card.id, label: card.name, owner, card: face, look: lookOf(campaign.game) };
}

/** `choices` are an action's. Whatever they leave open is taken from the table. */
export function sourceFor(campaign, choices = {}) {
  const dress = (option) =>
    option.owner ? cardOption(campaign, option.owner, { id: option.value, name: option.label }) : option;
  // A hand keeps its order. A whole deck list comes sorted by id, which no person can search.
  const arranged = (options) => (options.length > LONGEST_HAND && options[0].owner ? options.toSorted((a, b) => byName(a.card, b.card)) : options);
  return {
    field: (spec) => spec.path === "deck" && deckField(campaign, spec),
    choice(spec) {
      const choice = choices[spec.path];
      return choice ? { ...choice, options: arranged(choice.options.map(dress)) } : fromTable(campaign, spec);
    },
  };
}

function fromTable(campaign, { schema, path }) {
  const { table, game } = campaign;
  const format = (schema.items ?? schema).format;
  const name = path.split(".").at(-1);
  const named = (entries) => ({ options: entries.map(([value, label]) => ({ value, label })) });
  const scale = schema.enum && lookOf(game).scales?.[name];
  if (scale) return named(scale.map((value) => [value, labelOf(value)]));
  if (format === "character") {
    const fits = ([id, character]) => (name === "owner" ? character.owner === id : id !== "gm");
    return named(Object.entries(table.characters).filter(fits).map(([id]) => [id, characterName(table, id)]));
  }
  if (format === "member") return named(table.members.filter((one) => one.role === "player" && !one.revoked).map((one) => [one.id, one.name]));
  if (format === "card") return { load: (neighbours) => cardsFor(campaign, name, neighbours) };
  if (/moves\.(from|to)$/.test(path)) return named(Object.keys(game.piles).map((pile) => [pile, labelOf(pile)]));
  if (name.endsWith("_condition")) {
    const own = Object.entries(table.table.defined_conditions ?? {}).map(([id, condition]) => [id, condition.name]);
    return named([...new Map([...Object.entries(game.conditions), ...own])]);
  }
  return null;
}

async function cardsFor(campaign, name, { owner: named, character, from }) {
  const { table, game } = campaign;
  const owner = named ?? table.characters[character]?.owner;
  if (!owner || (name === "cards" && !from && !character)) return null;
  const pile = (one) => cardsIn({ campaign, table, moment: campaign.moment }, owner, one);
  let cards;
  if (name === "add_cards") {
    const owned = (await Promise.all(Object.keys(game.piles).map(pile))).flat();
    cards = STANDARD_DECK.filter((card) => !owned.some(({ id }) => id === card.id));
    if (!cards.length) return null;
  } else cards = (await pile(from ?? lookOf(game).spread[0])).toSorted(byName);
  return cards.map((card) => cardOption(campaign, owner, card));
}
