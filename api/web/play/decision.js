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
  /** A question about real cards or dice, which takes the place of all else: see real-cards.js. */
  question = null;
  /** The player's character that the GM has chosen to play. */
  actsFor = null;
  problem = null;
  sending = false;

  constructor(campaign, redraw) {
    Object.assign(this, { campaign, redraw, odds: new OddsCache(campaign, redraw) });
  }

  /** Take the table as it now stands, and let go of whatever is no longer on it. */
  follow(scene) {
    this.scene = scene;
    if (this.card && !cardsInFront(scene).some(({ id }) => id === this.card)) this.#clear();
    if (this.offer && !this.draft) {
      this.#clear();
      if (!this.sending && !document.querySelector("dialog[open]")) this.problem = new Problem({ detail: "Play has moved on, so that move was not made." });
    }
  }

  get draft() {
    const action = this.scene.actions.find((one) => keyOf(this.scene, one) === this.offer);
    return action && new Draft(this.scene, action, this.values);
  }

  get isUnderWay() {
    return Boolean(this.card || this.offer || this.question);
  }

  #clear() {
    Object.assign(this, { card: null, offer: null, values: {}, unfolded: null, problem: null });
  }

  change(changes) {
    Object.assign(this, { problem: null }, changes);
    this.redraw();
  }

  cancel() {
    this.question?.cancel?.();
    this.#clear();
    this.redraw();
  }

  select(card) {
    this.change({ card: card === this.card ? null : card, offer: null, unfolded: null });
  }

  /** Begin to fill an offer in: on the table if it fits there, and otherwise in its form. */
  open(action, values = {}) {
    if (new Draft(this.scene, action).needsForm) return this.openForm(action);
    return this.change({ offer: keyOf(this.scene, action), values, card: null, unfolded: null });
  }

  openForm(action) {
    return this.#attempt(async () => {
      if (await startAction(this.campaign, action)) this.#clear();
    });
  }

  /** Send a move, and then any that the game's look says follows from it. */
  send(action, body) {
    if (this.sending) return null;
    const seen = this.scene.table;
    this.change({ sending: true });
    return this.#attempt(async () => {
      try {
        const result = await this.#perform(action.command, body, seen);
        if (!result) return;
        const recipe = recipeOf(this.scene, action);
        markLearned(recipe.lesson?.(body));
        this.#clear();
        const next = recipe.then?.(this.scene, body);
        if (next) await this.#perform(next.command, new Draft(this.scene, next).body(), this.scene.table);
      } finally {
        this.sending = false;
      }
    });
  }

  /** Send a move that the person has left to the page, without disturbing what they are deciding. */
  sendAside(action, body) {
    return this.#attempt(() => this.#perform(action.command, body, this.scene.table).catch((problem) => problem.status === 409 || Promise.reject(problem)));
  }

  #perform(command, body, seen) {
    return perform(this.campaign, command, body, { seen, show: (question) => this.ask(question) });
  }

  /** Show a question until it is answered or cancelled, and give its answer. */
  async ask(question) {
    question.onchange = this.redraw;
    this.change({ question });
    try {
      return await question.answer;
    } finally {
      this.change({ question: null });
    }
  }

  async #attempt(task) {
    try {
      await task();
    } catch (problem) {
      if (!(problem instanceof Problem)) throw problem;
      this.problem = problem;
    }
    this.redraw();
  }
}
