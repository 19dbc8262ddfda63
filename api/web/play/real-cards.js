// What to do with the cards and dice on a real table, when a command needs them.

import { Problem } from "../client/api.js";
import { openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { characterName, counted, labelOf } from "../ui/words.js";
import { CardQuestion, DiceQuestion } from "./questions.js";

export function instruction({ table, game }, { character, count, pile, purpose, shuffle_first }) {
  const take = pile === game.deck && game.piles[pile] === "secret" ? `draw ${counted(count, "card")}` : `take ${counted(count, "card")} from ${labelOf(pile)}`;
  return `${characterName(table, character)}: ${shuffle_first ? "shuffle, then " : ""}${take} (${purpose})`;
}

/** Away from the table, or over a form, a question has a dialog of its own. */
export async function showInDialog(question) {
  const holder = h("div.question");
  const dialog = openDialog(question.title, holder);
  question.onchange = () => patch(holder, question.view());
  question.onchange();
  dialog.closed.then(() => question.cancel());
  const answer = await question.answer;
  dialog.close();
  return answer;
}

export async function askForCards(campaign, needed, { reported, show }) {
  const others = needed.filter((need) => !need.options);
  if (others.length) {
    const steps = others.map((need) => `${instruction(campaign, need)}.`).join(" ");
    throw new Problem({ detail: `${steps} Only their player may name those cards, with “Report the next cards”. Then try again.` });
  }
  const [need] = needed;
  const cards = await show(new CardQuestion(instruction(campaign, need), need.options, need.count));
  return cards && { drawn: { ...reported.drawn, [need.character]: [...need.earlier, ...cards] } };
}

export async function askForDice(campaign, needed, { reported, show }) {
  const rolled = structuredClone(reported.rolled ?? {});
  // `count` includes the dice of this kind that were already given.
  const dice = needed.flatMap((need) => Array(need.count - (rolled[need.die]?.length ?? 0)).fill(need));
  const results = await show(new DiceQuestion(`Roll ${dice.map(({ sides }) => `d${sides}`).join(", ")} (${needed[0].purpose})`, dice));
  if (!results) return null;
  dice.forEach(({ die }, index) => (rolled[die] ??= []).push(results[index]));
  return { rolled };
}
