// Which real cards or dice came up. Each takes one tap, and the last tap answers.

import { cardLabel, isPlayingCard, RANKS, STANDARD_DECK } from "../table/card.js";
import { h } from "../ui/dom.js";

/** It has a `title` and a `view()`. `answer` is a promise, of null if it is cancelled. */
export class Question {
  onchange = () => {};

  constructor(title) {
    this.title = title;
    this.answer = new Promise((resolve) => (this.resolve = resolve));
  }

  cancel() {
    this.resolve(null);
  }
}

const withFace = (card) => STANDARD_DECK.find(({ id, name }) => id === card.id && name === card.name) ?? card;

export class CardQuestion extends Question {
  picked = [];

  /** It is answered with the ids of `count` of the `options`, in the order picked. */
  constructor(title, options, count) {
    super(title);
    Object.assign(this, { options: options.map(withFace), count });
  }

  #pick(card) {
    if (this.picked.length === this.count) return;
    this.picked.push(card);
    if (this.picked.length === this.count) this.resolve(this.picked.map(({ id }) => id));
    this.onchange();
  }

  #unpick(card) {
    this.picked = this.picked.filter((other) => other !== card);
    this.onchange();
  }

  #button(card, ...more) {
    const attributes = { key: card.name, class: card.suit && `suit-${card.suit}`, "data-sends": "", onclick: () => this.#pick(card) };
    return h("button.real-card", attributes, cardLabel(card), more);
  }

  /** Each card keeps its place however many are gone, so that a thumb learns where to find it. */
  #bySuit(left) {
    const place = (id) => {
      const card = left.find((one) => one.id === id);
      return card ? this.#button(card) : h("span", { key: id });
    };
    return [..."SHDC"].map((suit) => h("div.suit-row", RANKS.map((rank) => place(rank + suit))));
  }

  /** Real copies look alike, so there is one button for each name. */
  #byName(left) {
    const names = [...new Set(this.options.map(({ name }) => name))].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
    const place = (name) => {
      const copies = left.filter((card) => card.name === name);
      return copies.length ? this.#button(copies[0], copies.length > 1 && h("small", `×${copies.length}`)) : h("button.real-card", { key: name, disabled: true }, name);
    };
    return h("div.name-grid", names.map(place));
  }

  view() {
    const left = this.options.filter((card) => !this.picked.includes(card));
    const named = (card) =>
      h("button.real-card", { key: card.id, class: card.suit && `suit-${card.suit}`, onclick: () => this.#unpick(card) }, h("span.spoken", "Not "), cardLabel(card), h("small", "✕"));
    const rest = this.count - this.picked.length;
    return [
      this.count > 1 && h("div.named", this.picked.map(named), h("span.muted", { role: "status" }, this.picked.length ? `${rest} more` : "Tap each card, in the order drawn.")),
      this.options.every(isPlayingCard) ? this.#bySuit(left) : this.#byName(left),
    ];
  }
}

export class DiceQuestion extends Question {
  /** `dice` each have `sides`. It is answered with a result for each. */
  constructor(title, dice) {
    super(title);
    Object.assign(this, { dice, results: dice.map(() => null) });
  }

  #pick(index, result) {
    this.results[index] = result;
    if (this.results.every(Boolean)) this.resolve(this.results);
    this.onchange();
  }

  view() {
    return this.dice.map(({ sides }, index) => {
      const face = (_, below) =>
        h("button.pick", { "aria-pressed": this.results[index] === below + 1, "data-sends": "", onclick: () => this.#pick(index, below + 1) }, below + 1);
      return h("div.die-row", { role: "group", "aria-label": `d${sides}` }, h("span.die", { class: `d${sides}` }, `d${sides}`), h("div", Array.from({ length: sides }, face)));
    });
  }
}
