// A game's own words are explained where they are met, until the person has used them once.

import { h } from "../ui/dom.js";

const KEY = "cardledger.learned";

const learned = () => JSON.parse(localStorage.getItem(KEY) ?? "[]");

export function markLearned(word) {
  if (word && !learned().includes(word)) localStorage.setItem(KEY, JSON.stringify([...learned(), word]));
}

/** `words` are keys of the look's `lessons`. */
export function lessonsView({ look }, words) {
  const fresh = [...new Set(words)].filter((word) => word && !learned().includes(word));
  return fresh.length > 0 && h("p.lesson", fresh.map((word) => [h("b", word), ` ${look.lessons[word]} `]));
}
