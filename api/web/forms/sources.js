// Where a form finds the values of id-valued fields, so that nobody types an id.

import { lookOf } from "../games/looks.js";
import { faceOf, STANDARD_DECK } from "../table/card.js";
import { cardsIn } from "../table/pile-contents.js";
import { labelOf } from "../ui/words.js";
import { deckField } from "./decks.js";

export function cardOption(campaign, owner, card) {
  const face = card.kind ? card : faceOf(campaign.table, owner, card);
  return { value: card.id, label: card.name, owner, card: face, look: lookOf(campaign.game) };
}

/** `choices` are an action's. Whatever they leave open is taken from the table. */
export function sourceFor(campaign, choices = {}) {
  const dress = (option) =>
    option.owner ? cardOption(campaign, option.owner, { id: option.value, name: option.label }) : option;
  return {
    field: (spec) => spec.path === "deck" && deckField(campaign, spec),
    choice(spec) {
      const choice = choices[spec.path];
      return choice ? { ...choice, options: choice.options.map(dress) } : fromTable(campaign, spec);
    },
  };
}

function fromTable(campaign, { schema, path }) {
  const { table, game, actions } = campaign;
  const format = (schema.items ?? schema).format;
  const name = path.split(".").at(-1);
  const named = (entries) => ({ options: entries.map(([value, label]) => ({ value, label })) });
  const scale = schema.enum && lookOf(game).scales?.[name];
  if (scale) return named(scale.map((value) => [value, labelOf(value)]));
  if (format === "character") {
    const fits = ([id, character]) => (name === "owner" ? character.owner === id : id !== "gm");
    return named(Object.entries(table.characters).filter(fits).map(([id, character]) => [id, character.name]));
  }
  if (format === "member") return named(table.members.filter((one) => one.role === "player" && !one.revoked).map((one) => [one.id, one.name]));
  if (format === "card") return { load: (neighbours) => cardsFor(campaign, name, neighbours) };
  if (/moves\.(from|to)$/.test(path)) return named(Object.keys(game.piles).map((pile) => [pile, labelOf(pile)]));
  if (name.endsWith("_condition")) return actions.find((action) => action.choices.condition)?.choices.condition;
  return null;
}

async function cardsFor(campaign, name, { owner: named, character, from }) {
  const { table, game } = campaign;
  const owner = named ?? table.characters[character]?.owner;
  if (!owner) return [];
  const pile = (one) => cardsIn({ campaign, table }, owner, one);
  let cards;
  if (name === "add_cards") {
    const owned = (await Promise.all(Object.keys(game.piles).map(pile))).flat();
    cards = STANDARD_DECK.filter((card) => !owned.some(({ id }) => id === card.id));
  } else if (from) cards = table.characters[owner].piles[from].cards ?? [];
  else cards = await pile(lookOf(game).spread[0]);
  return cards.map((card) => cardOption(campaign, owner, card));
}
