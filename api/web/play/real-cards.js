// What to do with the cards and dice on a real table, when a command needs them.

import { Problem } from "../client/api.js";
import { openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { characterName, counted, labelOf, listed } from "../ui/words.js";
import { CardQuestion, DiceQuestion, Question } from "./questions.js";

const shuffledKey = (campaign, owner) => `cardledger.shuffled.${campaign.id}.${owner}`;

/** Whether a deck is to be shuffled before its next draw, and the reader has not yet said that it has been. */
export function owesShuffle(campaign, owner) {
  const due = campaign.table.characters[owner]?.real_deck?.shuffle_due;
  return Boolean(due) && localStorage.getItem(shuffledKey(campaign, owner)) !== String(due);
}

export const markShuffled = (campaign, owner) => localStorage.setItem(shuffledKey(campaign, owner), campaign.table.characters[owner].real_deck.shuffle_due);

/** A deck is held by its character's player, and by the GM if it has none. */
export function holdsDeck({ table, me, isGm }, owner) {
  const player = table.characters[owner]?.player;
  return player ? player === me.id : isGm;
}

function instruction(campaign, { character, count, pile, purpose, shuffle_first, shuffle_in, earlier }) {
  const { table, game } = campaign;
  const faceDown = game.piles[pile] === "secret";
  const gathered = shuffle_in.length > 0 && `shuffle ${listed(shuffle_in.map(labelOf))} into the deck, then `;
  const shuffle = gathered || ((shuffle_first || (!earlier?.length && owesShuffle(campaign, character))) && `shuffle ${faceDown ? "the deck" : labelOf(pile)}, then `);
  const who = character in table.characters ? characterName(table, character) : "The new deck";
  return `${who}: ${shuffle || ""}draw ${counted(count, "card")} (${purpose})`;
}

export const cardQuestion = (campaign, need) => new CardQuestion(instruction(campaign, need), need.options, need.count);

export const reportOf = ({ character, earlier }, cards) => ({ character, cards: [...earlier, ...cards] });

export const calledDecks = (table) => Object.values(table.characters).flatMap(({ real_deck }) => real_deck?.wanted ?? []);

/** What the GM has called for from a deck that the reader holds. */
export const ownCall = (campaign) => calledDecks(campaign.table).find(({ character }) => holdsDeck(campaign, character));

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

/** The GM waits while each player names their own cards. It is answered with `{}` once all have, or with one to name for them. */
class WaitForPlayers extends Question {
  constructor(campaign) {
    super("Each player names the cards that they draw");
    this.campaign = campaign;
    const follow = () => !campaign.outbox.busy && (calledDecks(campaign.table).length ? this.onchange() : this.resolve({}));
    campaign.addEventListener("change", follow);
    this.answer.then(() => campaign.removeEventListener("change", follow));
    follow();
  }

  view() {
    const line = (need) => h("li", { key: need.character }, instruction(this.campaign, need), need.options && h("button.move", { onclick: () => this.resolve({ need }) }, "Name them"));
    return h("ul.listing.compact", calledDecks(this.campaign.table).map(line));
  }
}

/** Ask the holders of the decks, and give whether they all answered. */
async function callForCards(campaign, call, show) {
  await campaign.outbox.send("call-for-cards", call);
  for (let need = ownCall(campaign); ; ) {
    const cards = need && (await show(cardQuestion(campaign, need)));
    if (cards) await campaign.outbox.send("report-cards", reportOf(need, cards));
    const own = cards && ownCall(campaign);
    const next = own ? { need: own } : await show(new WaitForPlayers(campaign));
    if (!next && calledDecks(campaign.table).length) await campaign.outbox.send("call-for-cards", {});
    if (!next?.need) return Boolean(next);
    need = next.need;
  }
}

/** Gives what to add to the command's body, or null if the person backed out. */
export async function askForCards(campaign, needed, { command, body, show }) {
  // The deck of a character who is being added cannot be called for.
  const joins = needed.some(({ character }) => !(character in campaign.table.characters));
  const own = needed.find(({ character, options }) => options && (joins || holdsDeck(campaign, character) || body.character === character));
  if (campaign.isGm && !joins && !(own && needed.length === 1)) return (await callForCards(campaign, { command, body }, show)) ? {} : null;
  if (!own) throw new Problem({ detail: `This draws cards that are not yours to name. Leave it to ${joins ? "that character's player" : "the GM"}.` });
  const cards = await show(cardQuestion(campaign, own));
  return cards && { drawn: { ...body.drawn, [own.character]: reportOf(own, cards).cards } };
}

export async function askForDice(campaign, needed, { body, show }) {
  const rolled = structuredClone(body.rolled ?? {});
  // `count` includes the dice of this kind that were already given.
  const dice = needed.flatMap((need) => Array(need.count - (rolled[need.die]?.length ?? 0)).fill(need));
  const results = await show(new DiceQuestion(`Roll ${listed(dice.map(({ sides }) => `d${sides}`))} (${needed[0].purpose})`, dice));
  if (!results) return null;
  dice.forEach(({ die }, index) => (rolled[die] ??= []).push(results[index]));
  return { rolled };
}
