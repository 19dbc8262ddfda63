// Worlds That Remember on the live table.

import { h } from "../ui/dom.js";
import { entriesWhere } from "../ui/values.js";
import { labelOf, verbOf } from "../ui/words.js";
import { sheetOf } from "./moves.js";
import { dice } from "./worlds-that-remember.js";

const APPROACH_DICE = { careful: "d6", forceful: "d8", risky: "d10", opportunistic: "d12" };
// Each Tag is a field of the page's own, whose name starts with this.
const TAG = "tag ";

function playFields(_, { choices }) {
  const options = Object.entries(APPROACH_DICE).map(([value, note]) => ({ value, label: labelOf(value), note }));
  const tags = (choices["tags.tag"]?.options ?? []).map(({ value }, index) => [TAG + index, { options, optional: true, label: value, layout: "snug" }]);
  return {
    ...Object.fromEntries(tags),
    context: { ...choices.context, layout: "snug" },
    force_discard: choices.force_discard && { ...choices.force_discard, purpose: "to discard for it, with 1 Fatigue" },
  };
}

function withTags(body, { choices }) {
  const used = Object.entries(body).filter(([name]) => name.startsWith(TAG));
  const tags = used.map(([name, approach]) => ({ tag: choices["tags.tag"].options[name.slice(TAG.length)].value, approach }));
  return { ...entriesWhere(body, (name) => !name.startsWith(TAG)), ...(tags.length > 0 && { tags }) };
}

function diceOfPlay(scene, { character, card, tags = [] }) {
  const { ready, unready } = scene.table.characters[character].piles;
  const { die } = [...ready.cards, ...unready.cards].find(({ id }) => id === card) ?? {};
  return ["d20", die, ...tags.map(({ approach }) => APPROACH_DICE[approach])].filter(Boolean).join(" + ");
}

const playLabel = (scene, { character, card }) => (scene.table.characters[character].piles.ready.cards.some(({ id }) => id === card) ? "Play" : "Force it");

const openAction = (scene) => scene.table.table.action;

const moves = {
  play: { fields: playFields, finish: withTags, hasMore: true, label: playLabel, note: diceOfPlay },
  support: {
    taughtAhead: true,
    lesson: () => "Support",
    cue: () => "Select a card to Support it.",
    note(scene, { character }) {
      const { fatigue } = sheetOf(scene, character);
      return `adds a d6 · Fatigue ${fatigue}→${fatigue + scene.table.settings.support_fatigue}`;
    },
  },
  roll: { odds: (_, { character }) => ({ character }), note: (scene) => ["d20", ...openAction(scene).dice.map(({ die }) => die)].join(" + ") },
  discard: {
    cue: (scene) => sheetOf(scene, scene.focus).to_discard > 0 && "Select what to discard. A Condition will do.",
    fields: (_, { choices }) => ({ cards: { ...choices.cards, purpose: "to discard" } }),
    // Where no effect has called for it, the server needs some rule to be named.
    finish: (body, { example }) => ({ source: example.source, ...body }),
  },
  "gain-condition": { hasMore: true, final: "condition", finalTitle: () => "Gain", start: (_, { example }) => ({ cause: example.cause }) },
};

export default {
  moves,
  lessons: { Support: "helps another's roll: you discard any Ready card, even a Condition, and take Fatigue, and they gain a d6." },
  glance: (sheet) => ({ note: `Fatigue ${sheet.fatigue}` }),
  vitals: (sheet) => [["Fatigue", sheet.fatigue], ["Burden", sheet.burden], sheet.scars.length > 0 && ["Scars", sheet.scars.length, "down"], sheet.debts > 0 && ["Debts", sheet.debts]],
  turn: (table) => table.action?.character,
  idle({ table, campaign }) {
    if (table.table.scene) return "Anyone may play a card.";
    return campaign.isGm ? "Start a Scene, and everyone's cards are readied." : "No Scene is running. The GM starts one.";
  },
  situation(scene) {
    const { character, card, intent, supporters, dice: pool } = openAction(scene) ?? {};
    const { scene: running, locations } = scene.table.table;
    if (!card) return running && h("p", running.location && h("b", `${locations[running.location].name}. `), running.stakes);
    const support = supporters.length > 0 && ` · Supported by ${supporters.map((id) => scene.name(id)).join(", ")}`;
    return h("p", h("b", `${scene.name(character)}'s ${card.name}`), intent && ` · ${intent}`, support, " ", dice(pool));
  },
  whyNot: (scene, card) => (card.kind === "condition" ? "A Condition can be discarded to Support, or to force an Action." : openAction(scene) ? "One action is open already." : null),
  // Support only adds to a roll, and several may give it at once.
  isAside: (event) => ["support", "ready", "name-scar"].includes(verbOf(event.command.name)),
  result: {
    type: "ActionRolled",
    read({ tier, achieved, fate, aspects, card, dice: rolled }, scene, { character }) {
      const readings = Object.entries(aspects).map(([axis, value]) => `, ${axis.toUpperCase()} ${value}`).join("");
      const detail = `${scene.name(character)}'s ${card.name} ${achieved ? "succeeds" : "fails"}: Fate ${fate}${readings}.`;
      return { verdict: labelOf(tier), tone: achieved ? "good" : "bad", dice: rolled, detail };
    },
  },
};
