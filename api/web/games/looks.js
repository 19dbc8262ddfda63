// How a game is drawn. A game needs no look: whatever one leaves out is drawn from the API's shapes.
//
//   spread     the piles to lay out card by card, the hand first
//   emptyHand  what to say in place of an empty hand
//   traits     (card) => the short notes on a designed card
//   sheet      (sheet, parts) => {tiles, meters, badges, lines}, and `drawn` lists the values that it covers
//   facts      (table, parts) => the standing facts of the board, and `underWay` gives those of what is half done
//   turn       (table) => the character whose turn it is
//   scales     by field, named values in their natural order
//   amendable  (sheet) => the fields of an amendment that the sheet keeps under other names
//   oddsQuery  (body) => parameters of the odds that are not fields of the command
//
// On the live table:
//
//   glance     (sheet, piles) => {meter, note, down}, for a character in the roster
//   vitals     (sheet) => [label, value, trend] for each number that stays beside the hand on a phone
//   order      (table) => characters in the order of play, and `hasGone` says whether one's turn is over
//   target     (table) => the character on whom the open action falls
//   idle       (scene) => what to say while play waits for nobody
//   forSeveral (wait) => what to say when play waits for the same thing from several of the reader's characters
//   situation  (scene) => what is under way, with its numbers
//   result     the `type` of event that is a result, and how to `read` one as {verdict, tone, cards, dice, detail}
//   lessons    by word, what it means to a first-time player
//   whyNot     (scene, card) => why a card has no use now
//   isAside    (event, body, table) => whether someone else's move leaves the meaning of a command as it was
//   standingOrder  a `command` that a person may leave to their page, its `label`, and the `period` for which they do
//   moves      by verb, a recipe: see moves.js

import fatedHand from "./fated-hand.js";
import fatedHandPlay from "./fated-hand-play.js";
import halcyonAces from "./halcyon-aces.js";
import halcyonAcesPlay from "./halcyon-aces-play.js";
import handOfExhaustion from "./hand-of-exhaustion.js";
import handOfExhaustionPlay from "./hand-of-exhaustion-play.js";
import worldsThatRemember from "./worlds-that-remember.js";
import worldsThatRememberPlay from "./worlds-that-remember-play.js";

const LOOKS = {
  "fated-hand": { ...fatedHand, ...fatedHandPlay },
  "halcyon-aces": { ...halcyonAces, ...halcyonAcesPlay },
  "hand-of-exhaustion": { ...handOfExhaustion, ...handOfExhaustionPlay },
  "worlds-that-remember": { ...worldsThatRemember, ...worldsThatRememberPlay },
};

export function lookOf(game) {
  const piles = Object.keys(game.piles).filter((pile) => pile !== game.deck);
  const held = piles.filter((pile) => game.piles[pile] === "private");
  return { spread: held.length ? held : piles.slice(0, 1), ...LOOKS[game.id] };
}
