// How a game is drawn. A game needs no look: whatever one leaves out is drawn from the API's shapes.
//
//   spread     the piles to lay out card by card, the hand first
//   emptyHand  what to say in place of an empty hand
//   traits     (card) => the short notes on a designed card
//   sheet      (sheet, parts) => {tiles, meters, badges, lines}, and `drawn` lists the values that it covers
//   board      (table, parts) => facts
//   turn       (table) => the character whose turn it is
//   scales     by field, named values in their natural order
//   amendable  (sheet) => the fields of an amendment that the sheet keeps under other names
//   oddsQuery  (body) => parameters of the odds that are not fields of the command

import fatedHand from "./fated-hand.js";
import halcyonAces from "./halcyon-aces.js";
import handOfExhaustion from "./hand-of-exhaustion.js";
import worldsThatRemember from "./worlds-that-remember.js";

const LOOKS = {
  "fated-hand": fatedHand,
  "halcyon-aces": halcyonAces,
  "hand-of-exhaustion": handOfExhaustion,
  "worlds-that-remember": worldsThatRemember,
};

export function lookOf(game) {
  const piles = Object.keys(game.piles).filter((pile) => pile !== game.deck);
  const held = piles.filter((pile) => game.piles[pile] === "private");
  return { spread: held.length ? held : piles.slice(0, 1), ...LOOKS[game.id] };
}
