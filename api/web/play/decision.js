// What the reader is deciding: the card that they have selected, the move that they are making, and how it went.

import { Problem } from "../client/api.js";
import { startAction } from "./action-form.js";
import { Draft } from "./draft.js";
import { markLearned } from "./lessons.js";
import { OddsCache } from "./odds.js";
import { cardsInFront, keyOf, recipeOf } from "./offers.js";
import { perform } from "./perform.js";

export class Decision {
  /** The id of the selected card. */
  card = null;
  /** The key of the offer that is being filled in. */
  offer = null;
  /** What has been chosen, by field. */
  values = {};
  /** The name of the list of further buttons that is open. */
  unfolded = null;
  /** A question about real cards or dice, which takes the place of all else: see questions.js. */
  question = null;
  /** The player's character that the GM has chosen to play. */
  actsFor = null;
  /** A move to make again once it has been taken back: see mending.js. */
  redo = null;
  problem = null;
  /** Whether a move is on its way, or waits for the answer to a question. */
  sending = false;
  #inForm = false;
  #moved = null;

  constructor(campaign, redraw) {
    Object.assign(this, { campaign, redraw, odds: new OddsCache(campaign, redraw) });
  }

  /** Take the table as it now stands, and let go of whatever is no longer on it. */
  follow(scene) {
    this.scene = scene;
    if (this.card && !cardsInFront(scene).some(({ id }) => id === this.card)) this.#clear();
    if (this.offer && !this.draft) {
      this.#clear();
      if (!this.sending && !this.#inForm) this.problem = new Problem({ detail: "Play has moved on, so that move was not made." });
    }
  }

  get draft() {
    const action = this.scene.actions.find((one) => keyOf(this.scene, one) === this.offer);
    return action && new Draft(this.scene, action, this.values);
  }

  /** The GM comes to a player's character to rule on it, and plays it only after saying so. */
  get isOnlyWatching() {
    const { scene, campaign, actsFor } = this;
    return Boolean(scene.focus) && campaign.isGm && !scene.plays(scene.focus) && actsFor !== scene.focus;
  }

  get isUnderWay() {
    return Boolean(this.card || this.offer || this.question);
  }

  /** The reader's move, while nothing has followed it: its `command` and `body`, the position `before` it,
   * and whether the page `continued` it with another. */
  get latestMove() {
    return this.#moved?.after === this.campaign.table.position ? this.#moved : null;
  }

  #clear() {
    Object.assign(this, { card: null, offer: null, values: {}, unfolded: null, problem: null });
  }

  change(changes) {
    Object.assign(this, { problem: null }, changes);
    this.redraw();
  }

  cancel() {
    if (this.question) return this.question.cancel();
    this.#clear();
    return this.redraw();
  }

  select(card) {
    this.change({ card: card === this.card ? null : card, offer: null, unfolded: null });
  }

  /** Begin to fill an offer in: on the table if it fits there, and otherwise in its form. */
  open(action, values = {}) {
    if (new Draft(this.scene, action).needsForm) return this.openForm(action);
    return this.change({ offer: keyOf(this.scene, action), values, card: null, unfolded: null });
  }

  async openForm(action) {
    this.#inForm = true;
    await this.#showingRefusal(async () => (await startAction(this.campaign, action)) && this.#clear());
    this.#inForm = false;
    this.redraw();
  }

  /** Send a move, and then any that its recipe says follows from it. */
  send(action, body) {
    return this.attempt(async () => {
      this.problem = null;
      const result = await this.perform(action.command, body);
      if (!result) return;
      const recipe = recipeOf(this.scene, action);
      markLearned(recipe.lesson?.(body));
      this.#clear();
      const next = recipe.then?.(this.scene, body);
      const continued = next && (await this.perform(next.command, new Draft(this.scene, next).body()));
      const before = result.events[0]?.position - 1;
      this.#moved = { command: action.command, body: result.sent, before, after: (continued || result).position, continued: Boolean(continued) };
    });
  }

  /** Run a task that sends commands, one task at a time, and show its refusal. */
  async attempt(task) {
    if (this.sending) return;
    this.sending = true;
    const running = this.#showingRefusal(task);
    this.redraw();
    try {
      await running;
    } finally {
      this.sending = false;
      this.redraw();
    }
  }

  perform(command, body) {
    return perform(this.campaign, command, body, { seen: this.scene.table, show: (question) => this.ask(question) });
  }

  /** Show a question until it is answered or cancelled, and give its answer. */
  async ask(question) {
    question.onchange = this.redraw;
    this.question = question;
    this.redraw();
    const answer = await question.answer;
    this.question = null;
    this.redraw();
    return answer;
  }

  async #showingRefusal(task) {
    try {
      await task();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.problem = problem;
    }
  }
}
