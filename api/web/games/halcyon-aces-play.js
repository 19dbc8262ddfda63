// Halcyon Aces on the live table.

import { spokenName } from "../table/card.js";
import { h } from "../ui/dom.js";
import { counted, labelOf, signed } from "../ui/words.js";
import { SUIT_OF } from "./halcyon-aces.js";
import { harmAndHeal, numbers, sheetOf, sumOf } from "./moves.js";

const FACE_VALUES = { J: 11, Q: 12, K: 13, A: 14 };
const UNARMED = { stat: "body", against: "guard", bonus: 0 };

const pileOf = ({ table }, id, pile) => table.characters[table.characters[id].owner].piles[pile];

/** What an attack is made with: the Technique that it names, or else the weapon. */
function meansOf(scene, { character, technique }) {
  const { techniques, weapon } = sheetOf(scene, character);
  const used = techniques.find(({ id }) => id === technique);
  return used ? { ...used, stat: used.affinity } : (weapon ?? UNARMED);
}

const valueToBeat = (scene, { against }, target) => (typeof against === "number" ? against : target && sheetOf(scene, target)[against]);

/** What a check must reach as things stand, and what that is called. */
function goalOf(scene, check) {
  const { attack } = scene.table.table;
  if (check.purpose === "active-guard") return { name: "the attack's", value: attack?.result?.value };
  if (typeof check.against === "number") return { name: "DC", value: check.against };
  const [standing, raised] = [valueToBeat(scene, check, check.target), attack?.active_guard?.value];
  return raised > standing ? { name: "Active Guard", value: raised } : { name: labelOf(check.against), value: standing };
}

/** The EV of a drawn card, and what it would come to. */
function worthOf(scene, character, id, take = "damage") {
  const check = scene.table.table.checks[character];
  const { rank, suit } = pileOf(scene, character, "drawn").cards.find((card) => card.id === id);
  const value = check.modifiers.reduce((sum, { amount }) => sum + amount, (FACE_VALUES[rank] ?? Number(rank)) + (suit === SUIT_OF[check.stat] ? check.rating : 0));
  const goal = goalOf(scene, check).value;
  if (check.purpose === "active-guard") return { value, outcome: goal == null ? "" : Math.max(value, sheetOf(scene, character).guard) > goal ? "blocks" : "is hit" };
  const attacking = typeof check.against !== "number";
  if (value < goal) return { value, outcome: attacking ? "misses" : "fails" };
  const rider = check.target && (rank in FACE_VALUES || take === "damage") ? (check.technique?.bonus_damage ?? 0) : 0;
  const damage = Math.max(0, (attacking ? value - goal : 0) + (check.weapon?.bonus ?? 0) + rider);
  return { value, outcome: attacking || damage ? `${damage} damage` : "passes" };
}

const attack = {
  hasMore: true,
  isLikely: (scene, { character, example }, id) => !example.target || sheetOf(scene, id).enemy !== sheetOf(scene, character).enemy,
  note(scene, body) {
    const means = meansOf(scene, body);
    return typeof means.against === "number" ? `DC ${means.against}` : `${labelOf(means.against)} ${valueToBeat(scene, means, body.target)}`;
  },
  odds: (scene, body) => ({ character: body.character, stat: meansOf(scene, body).stat, dc: Math.max(1, valueToBeat(scene, meansOf(scene, body), body.target)) }),
};

const cardsBack = (scene, { character, choices }) => `${counted(choices.cards?.min ?? pileOf(scene, character, "fatigue").count, "card")} back`;

function restSummary(scene, action) {
  const { vitality, max_vitality: most, short_rest_healing: short } = sheetOf(scene, action.character);
  return `${cardsBack(scene, action)} · heals ${{ breather: 0, short, full: most - vitality }[action.example.kind]}`;
}

const moves = {
  ...harmAndHeal("vitality"),
  check: {
    opener: { field: "stat", label: "Check" },
    final: "dc",
    hasMore: true,
    finalTitle: () => "Draw against DC",
    fields: (_, { choices }) => ({ stat: { ...choices.stat, layout: "even" }, dc: { options: numbers(6, 19) } }),
    odds: (_, { character, stat, dc }) => stat && { character, stat, dc },
  },
  strike: { ...attack, isStanding: (scene, { character }) => scene.table.table.turn === character },
  technique: {
    ...attack,
    finalTitle: (_, action) => `${action.label} on`,
    summary(scene, { example }) {
      const { actions, bonus_damage: bonus } = meansOf(scene, example);
      return [counted(actions, "action"), bonus > 0 && `${signed(bonus)} damage`].filter(Boolean).join(" · ");
    },
  },
  play: {
    final: "take",
    finalTitle: () => "Play it, taking",
    cue: (_, { choices }) => choices.bottom && "Play one. The rest go under the deck, from left to right. Select a card to change that.",
    fields(scene, { character, choices }) {
      const { technique } = scene.table.table.checks[character];
      const riders = [{ value: "damage", label: `${signed(technique?.bonus_damage)} damage` }, { value: "effect", label: technique?.text || "The effect" }];
      return {
        bottom: choices.bottom && { ...choices.bottom, fromHand: false, ordered: true, label: "The others go under the deck in this order, the last lowest." },
        take: choices.take && { options: riders },
      };
    },
    start: (_, { example }) => ({ bottom: example.bottom }),
    note: (scene, { character, card, take }) => worthOf(scene, character, card, take).outcome,
    underCard(scene, card) {
      const { value, outcome } = worthOf(scene, scene.focus, card.id);
      return { label: ["Play ", h("span.spoken", `${spokenName(card)} for `), value], note: outcome, urgent: true };
    },
  },
  defend: {
    isQuiet: (scene, { character, example }) => example.active && scene.table.table.attack.result?.value < sheetOf(scene, character).guard,
    note(scene, { character, active }) {
      const { guard, stats } = sheetOf(scene, character);
      const value = scene.table.table.attack.result?.value;
      if (active) return `Reaction · Body ${stats.body}${value == null ? "" : ` · needs ${value + 1}`}`;
      return `Guard ${guard}${value == null ? "" : value < guard ? " · it misses" : " · it hits"}`;
    },
    odds(scene, { character, active }) {
      const value = scene.table.table.attack.result?.value;
      return active && value >= sheetOf(scene, character).guard && { character, stat: "body", dc: value + 1 };
    },
    about: (scene) => `The attack stands at ${scene.table.table.attack?.result?.value}.`,
  },
  "spend-action": { final: "count", finalTitle: () => "Actions to spend", fields: (scene, { character }) => ({ count: { options: numbers(1, sheetOf(scene, character).actions_left) } }) },
  "end-turn": {
    endsTurn: true,
    isQuiet: (scene, { character }) => sheetOf(scene, character).actions_left > 0,
    note: (scene, { character }) => sheetOf(scene, character).actions_left > 0 && `${counted(sheetOf(scene, character).actions_left, "action")} left`,
  },
  "start-combat": { start: (_, { example }) => example },
  rest: { summary: restSummary },
  recover: { summary: (scene, action) => `2 actions · ${cardsBack(scene, action)}` },
  "second-wind": { summary: cardsBack },
};

function situation(scene) {
  const { attack: open, checks } = scene.table.table;
  const own = checks[scene.focus];
  const lines = [];
  if (open) {
    const { name, value } = goalOf(scene, open.check);
    const result = open.result?.value == null ? "" : `${sumOf(open.result.breakdown)} = ${open.result.value} `;
    lines.push(h("p", h("b", `${scene.name(open.attacker)} → ${scene.name(open.target)}`), ` · ${result}against ${name} ${value}`));
  }
  if (typeof own?.against === "number") lines.push(h("p", h("b", `${labelOf(own.stat)} ${own.rating} against DC ${own.against}`), own.description && ` · ${own.description}`));
  return lines;
}

export default {
  moves,
  situation,
  glance: (sheet, piles) => ({ meter: [sheet.vitality, sheet.max_vitality], note: sheet.broken ? "Broken" : piles.deck && `Deck ${piles.deck.count}`, down: sheet.broken }),
  vitals: (sheet) => [
    ["Vitality", sheet.vitality],
    ["Guard", sheet.guard],
    ["Resolve", sheet.resolve],
    sheet.actions_left > 0 ? ["Actions", sheet.actions_left, "up"] : sheet.initiative !== null && ["Reaction", sheet.reaction_ready ? "✓" : "–"],
  ],
  order: (table) => table.order,
  hasGone: ({ order, turn }, id) => order.includes(id) && order.indexOf(id) < order.indexOf(turn),
  target: (table) => table.attack?.target,
  idle: ({ campaign }) => (campaign.isGm ? "Name a stat and a DC, or start a combat." : "When the GM names a stat and a DC, make a check."),
  // Outside combat, one character's check holds up no other's.
  isAside: (event, { character, target }, table) => Boolean(character && event.character) && !table.table.order.length && ![character, target].includes(event.character),
  result: {
    type: "CheckResolved",
    read({ success, critical, against, card }) {
      const verdict = against === "dc" ? (success ? "Success" : "Failure") : success ? (critical ? "Critical" : "Hit") : "Miss";
      return { verdict, tone: success ? "good" : "bad", cards: card ? [card] : [] };
    },
  },
};
