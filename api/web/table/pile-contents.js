import { isPlayingCard, STANDARD_DECK } from "./card.js";

/** A pile's cards. For a secret pile these are the listed cards that lie nowhere else, if the reader may know. */
export async function cardsIn({ campaign, table, moment }, owner, name) {
  const { piles } = table.characters[owner];
  if (piles[name].cards) return piles[name].cards;
  const { cards = [] } = await campaign.get(`/characters/${owner}`, moment ?? {});
  const placed = new Set(Object.values(piles).flatMap((pile) => pile.cards?.map((card) => card.id) ?? []));
  const rest = cards.filter((card) => !placed.has(card.id));
  return rest.every(isPlayingCard) ? STANDARD_DECK.filter(({ id }) => rest.some((card) => card.id === id)) : rest;
}
