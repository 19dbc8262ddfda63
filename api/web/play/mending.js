// Putting a slip right from the card itself: a real card that was misnamed.

import { spokenName, STANDARD_DECK } from "../table/card.js";
import { h } from "../ui/dom.js";
import { fieldFor, isInFront } from "./offers.js";
import { CardQuestion } from "./questions.js";

const LABEL = "Wrong card?";

const whichWasIt = (decision, card, options) =>
  decision.ask(new CardQuestion(`Which card was it, if not the ${spokenName(card)}?${decision.campaign.isGm ? "" : " The GM is asked to approve."}`, options, 1));

/** A card that is still held changes places with the right one. */
export function mendButton(decision, card) {
  const { scene } = decision;
  const { owner } = scene.table.characters[scene.focus];
  const action = scene.actions.find((one) => one.command === "mend-card" && isInFront(scene, one) && fieldFor(one, owner, card.id));
  const mend = async () => {
    const options = action.choices.actual.options.map(({ value, label }) => ({ id: value, name: label })).filter(({ name }) => name !== card.name);
    const [actual] = (await whichWasIt(decision, card, options)) ?? [];
    if (actual && (await decision.perform(action.command, { character: action.character, card: card.id, actual }))) decision.cancel();
  };
  return action && h("button.quiet", { onclick: () => decision.attempt(mend) }, LABEL);
}

/** A card that has already had its effect needs its whole move taken back, and made again with the right one.
 * Gives a function that starts this, if the card was named in the reader's move and play has not gone on. */
export function redoWith(decision, card) {
  const move = decision.latestMove;
  const [owner, named] = Object.entries(move?.body.drawn ?? {}).find(([, ids]) => ids.includes(card.id)) ?? [];
  if (!owner) return null;
  const { piles } = decision.scene.table.characters[owner];
  const shown = Object.values(piles).flatMap((pile) => pile.cards ?? []);
  const redo = async () => {
    const [actual] = (await whichWasIt(decision, card, STANDARD_DECK.filter(({ id }) => !shown.some((one) => one.id === id)))) ?? [];
    const asked = actual && (await decision.perform("take-back", { to: move.before, reason: "A real card was misnamed." }));
    const drawn = { ...move.body.drawn, [owner]: named.map((id) => (id === card.id ? actual : id)) };
    if (asked) decision.redo = { command: move.command, body: { ...move.body, drawn }, to: move.before, asked: asked.events[0].position };
  };
  return STANDARD_DECK.some(({ id }) => id === card.id) && (() => decision.attempt(redo));
}

/** Make the mended move once the GM has taken the first one back. */
export function redoWhenApproved(decision) {
  const { redo, campaign } = decision;
  if (!redo || decision.sending || campaign.table.requests.some(({ request }) => request === redo.asked)) return;
  decision.redo = null;
  const approved = campaign.recent.some(({ type, position, data }) => type === "Rewound" && position >= redo.asked && data.to === redo.to);
  if (approved) decision.attempt(() => decision.perform(redo.command, redo.body));
}
