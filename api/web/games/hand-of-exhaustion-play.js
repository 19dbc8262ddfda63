// Hand of Exhaustion on the live table.

import { RANKS } from "../table/card.js";
import { h } from "../ui/dom.js";
import { counted, labelOf } from "../ui/words.js";
import { sheetOf } from "./moves.js";

const COLOURS = { black: "SC", red: "HD" };
const UNWELL_AT = 4;

const valueOf = ({ rank }) => RANKS.indexOf(rank) + 1;

const pileOf = (scene, id, pile) => scene.table.characters[id].piles[pile].cards ?? [];

const factsOf = (scene, character) => Object.entries(sheetOf(scene, character).facts).map(([value, note]) => ({ value, label: labelOf(value), note }));

/** What a flip comes to, with any card added. */
function outcomeOf(scene, character, id) {
  const values = [...pileOf(scene, character, "flip"), ...pileOf(scene, character, "hand").filter((card) => card.id === id)].map(valueOf);
  if (new Set(values).size < values.length) return "a critical success";
  return Math.max(...values) >= scene.table.table.tests[character].target ? "a success" : "a failure";
}

/** The hand is counted again after a rest, so say if what is kept would still wear its holder out. */
function afterRest(scene, { character, cards = [] }) {
  const kept = pileOf(scene, character, "hand").filter(({ id }) => !cards.includes(id));
  const heavy = Object.keys(COLOURS).filter((colour) => kept.filter(({ suit }) => COLOURS[colour].includes(suit)).length >= UNWELL_AT);
  return [`discards ${counted(cards.length, "card")}`, ...heavy.map((colour) => `still unwell: too many ${colour} cards are kept`)].join(" · ");
}

const moves = {
  test: {
    isStanding: () => true,
    fields: (scene, { character, choices }) => ({
      target: { ...choices.target, withOdds: true, layout: "even" },
      skill: { ...choices.skill, layout: "even" },
      equipment: { ...choices.equipment, label: "Gear" },
      facts: { ...choices.facts, options: factsOf(scene, character), layout: "even" },
    }),
    odds: (_, { character, target, skill, equipment, card }) => target && { character, target, skill, equipment, card },
    label: (_, { skill, equipment, facts = [], card }) =>
      `Flip ${counted(1 + Boolean(skill) + Boolean(equipment), "card")}${facts.length > 1 && !card ? ", before adding one" : ""}`,
  },
  "add-card": {
    cue: () => "Select a card to add it to the flip.",
    note: (scene, { character, card }) => outcomeOf(scene, character, card),
  },
  consequence: {
    note: (scene, { character, kind }) => {
      const [best] = pileOf(scene, character, "flip").toSorted((a, b) => valueOf(b) - valueOf(a));
      return kind === "twist" ? "the goal is lost" : `the goal is reached, and ${best.name} is kept`;
    },
  },
  trouble: { fields: (scene, { character, choices }) => ({ card: { ...choices.card, purpose: "to discard" }, fact: { options: factsOf(scene, character), layout: "even" } }) },
  rest: { fields: (_, { choices }) => ({ cards: choices.cards && { ...choices.cards, purpose: "to discard" } }), note: afterRest },
};

const worst = ({ exhaustion }) => ["overwhelmed", "unwell"].find((level) => Object.values(exhaustion).includes(level));

export default {
  moves,
  spendLabel: "Discard it in a rest",
  glance: (sheet, piles) => ({ note: worst(sheet) ? labelOf(worst(sheet)) : counted(piles.hand.count, "card"), down: worst(sheet) === "overwhelmed" }),
  vitals: ({ exhaustion }) => Object.entries(exhaustion).map(([kind, level]) => [labelOf(kind), level, level !== "well" && "down"]),
  target: ({ tests }) => Object.keys(tests).find((id) => tests[id].waits_for === "consequence"),
  idle: ({ campaign }) => (campaign.isGm ? "Name a target aloud. The player picks it, and flips." : "The Guide names a target. Pick it, and what helps."),
  situation(scene) {
    const test = scene.table.table.tests[scene.focus];
    return test && h("p", h("b", `Target ${test.target}`), test.description && ` · ${test.description}`, ` · as it lies, ${outcomeOf(scene, scene.focus)}`);
  },
  // Each character's test holds up nobody else.
  isAside: (event, { character }) => Boolean(character && event.character) && event.character !== character,
  result: {
    type: "TestResolved",
    read: ({ outcome, cards }) => ({ verdict: labelOf(outcome), tone: outcome === "failure" ? "bad" : "good", cards }),
  },
};
