// What the holder of a real deck is told without asking: when to draw, when to shuffle, and what they have named ahead.

import { faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { labelOf, listed } from "../ui/words.js";
import { cardQuestion, holdsDeck, markShuffled, owesShuffle, ownCall, reportOf } from "./real-cards.js";

/** Put the picker in front of a player whose cards the GM has called for, and take it away if the call lapses. */
export function answerCalls(decision) {
  const { campaign, question } = decision;
  const need = !campaign.isGm && ownCall(campaign);
  const key = need && JSON.stringify(need);
  if (question?.call && question.call !== key) return question.cancel();
  if (!need || question || decision.sending || campaign.outbox.busy) return null;
  return decision.attempt(async () => {
    const cards = await decision.ask(Object.assign(cardQuestion(campaign, need), { call: key }));
    if (cards) await decision.perform("report-cards", reportOf(need, cards));
  });
}

/** Lines for the list of things that wait. */
export function deckNotices(decision) {
  const { campaign, scene } = decision;
  const held = Object.entries(scene.table.characters).filter(([owner, { reported }]) => reported && holdsDeck(campaign, owner));
  return held.map(([owner, { reported }]) => {
    const whose = owner === "gm" ? "the GM's" : `${scene.name(owner)}'s`;
    const done = () => {
      markShuffled(campaign, owner);
      decision.change({});
    };
    const forget = () => decision.attempt(() => decision.perform("report-cards", { character: owner, cards: [] }));
    const names = reported.cards?.map((id) => faceOf(scene.table, owner, { id, name: labelOf(id.replace(/-\d+$/, "")) }).name) ?? [];
    return names.length > 0
      ? h("li", { key: owner }, h("p", `Named as ${whose} next: ${listed(names)}.`), h("button.move", { "data-sends": "forget", onclick: forget }, "Forget"))
      : owesShuffle(campaign, owner) && h("li", { key: owner }, h("p", h("b", `Shuffle ${whose} deck.`)), h("button.move", { onclick: done }, "Shuffled"));
  });
}
