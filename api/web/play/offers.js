// Questions about the legal actions that the server offers.

import { verbOf } from "../ui/words.js";

export const inGroup = (scene, ...groups) => scene.actions.filter((action) => groups.includes(action.group));

export const isJoining = (action) => verbOf(action.command) === "add-character";

/** What the game's look adds to a command: see games/looks.js. */
export const recipeOf = (scene, action) => scene.look.moves?.[verbOf(action.command)] ?? {};

const isForOneCard = ({ choices }) => choices.card?.options.length === 1;

/** Names an offer from one reading of the table to the next. It changes if the offer comes to be about something else. */
export function keyOf(scene, action) {
  const { command, character, label, example } = action;
  const onlyCard = isForOneCard(action) ? example.card : null;
  return JSON.stringify([command, character, label, onlyCard, example.request, recipeOf(scene, action).about?.(scene, action)]);
}

export const answers = (wait, action) =>
  wait.commands.includes(action.command) && (wait.character === "gm" || [wait.character, null].includes(action.character));

/** Whether an offer belongs to the character in front, or to the piles that they play from. */
export const isInFront = ({ table, focus }, action) => Boolean(focus) && [focus, table.characters[focus].owner].includes(action.character);

/** The cards that are laid out in front of the reader. */
export function cardsInFront({ table, focus, look }) {
  const { piles = {} } = table.characters[table.characters[focus]?.owner] ?? {};
  return look.spread.flatMap((pile) => piles[pile]?.cards ?? []);
}

/** The field of an offer that a card could fill. An offer that names its `card` takes others only as payment. */
export function fieldFor({ choices }, owner, id) {
  const fields = choices.card ? ["card"] : Object.keys(choices);
  return fields.find((name) => choices[name].options.some((option) => option.value === id && option.owner === owner));
}

/** What a card in front can be used for, each offer with the field that it would fill.
 * The likeliest comes first: that with most to choose, or else one that is this card's own. */
export function usesOf(scene, id) {
  const { owner } = scene.table.characters[scene.focus];
  return inGroup(scene, "card", "action", "rest")
    .filter((action) => isInFront(scene, action))
    .map((action) => ({ action, field: fieldFor(action, owner, id) }))
    .filter(({ field }) => field)
    .sort((a, b) => Object.keys(b.action.choices).length - Object.keys(a.action.choices).length || isForOneCard(b.action) - isForOneCard(a.action));
}

/** Whether an offer is reached by selecting a card, and so needs no button of its own. */
export function startsFromCard(scene, action) {
  const owner = scene.table.characters[scene.focus]?.owner;
  return action.group === "card" && cardsInFront(scene).some(({ id }) => fieldFor(action, owner, id));
}

/** Where the page made one move out of two commands, taking it back means both. */
export function withWholeTakeBack(actions, move) {
  const whole = (action) => ({ ...action, command: "take-back", label: "Take back", asks: ["reason"], example: { to: move.before } });
  return actions.map((action) => (move?.continued && action.group === "undo" ? whole(action) : action));
}
