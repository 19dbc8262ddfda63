// Fated Hand on the live table.

import { effectsInWords } from "../table/card.js";
import { h } from "../ui/dom.js";
import { counted, labelOf, verbOf } from "../ui/words.js";
import { harmAndHeal, numbers, sheetOf } from "./moves.js";

const newest = (scene) => scene.table.table.open_actions.at(-1);

const handOf = ({ table }, id) => table.characters[table.characters[id].owner].piles.hand.cards ?? [];

const nameOf = (scene, { character, name }) => `${scene.name(character)}'s ${name?.replace(/^a /, "") || "action"}`;

/** The Attributes that a Burn would change. The floor of 0 applies to the sum, so that is worked out afresh. */
function afterBurn(scene, character, id) {
  const { base, current, burns, unit } = sheetOf(scene, character);
  const hand = handOf(scene, character);
  const strip = hand.find((card) => card.id === id)?.burn;
  if (!strip) return null;
  const modifiers = [strip, ...burns.map((burn) => burn.strip), ...(unit ? [] : hand.map((card) => card.while_held ?? {}))];
  const after = (name) => Math.max(0, modifiers.reduce((sum, one) => sum + (one[name] ?? 0), base[name]));
  const changed = Object.keys(base).filter((name) => after(name) !== current[name]).sort((a, b) => strip[b] - strip[a]);
  return changed.map((name) => `${labelOf(name)}\u00a0${current[name]}→${after(name)}`).join(", ");
}

const fallsShort = (scene, { character, challenge }) => challenge && sheetOf(scene, character).current[challenge.attribute] < challenge.target;

/** An action that nobody can answer is resolved at once, unless a Burn might yet save it. */
function resolveUnanswered(scene, { character }) {
  const open = newest(scene);
  const unanswerable = scene.waits.every((wait) => wait.character === character);
  return open?.character === character && unanswerable && !fallsShort(scene, open) && scene.actions.find((action) => verbOf(action.command) === "resolve");
}

const paying = (_, { choices }) => (choices.pay ? { pay: { ...choices.pay, purpose: "to pay for it" } } : {});

const declared = { fields: paying, then: resolveUnanswered, lesson: ({ card, pay }) => (pay || !card ? "Paying" : null) };

const aimed = {
  ...declared,
  hasMore: true,
  finalTitle: (_, action) => `${action.label} on`,
  isLikely: (scene, { example }, id) => Boolean(id && example.target) && sheetOf(scene, id).unit === sheetOf(scene, example.target).unit && !(sheetOf(scene, id).incapacitated && example.target !== example.character),
  note(scene, { character, target }) {
    if (!target) return null;
    const { health, max_health: most, band } = sheetOf(scene, target);
    const isAnswered = target !== character && target === newest(scene)?.character;
    return `${health}/${most} ${isAnswered ? "Acting" : labelOf(band)}`;
  },
};

function challengeFields(scene, { character, asks }) {
  if (!asks.includes("challenge")) return {};
  const options = Object.entries(sheetOf(scene, character).current).map(([value, now]) => ({ value, label: labelOf(value), note: String(now) }));
  return { challenge: null, attribute: { options, optional: true, label: "Challenge", layout: "even" }, needs: { options: numbers(1, 8), optional: true, layout: "even" } };
}

const onNewest = { about: (scene) => newest(scene) && nameOf(scene, newest(scene)) };

/** For the GM's word on the newest action of the character that the offer names, or else on the one with a complication. */
const onActors = {
  about: (scene, { character }) => nameOf(scene, scene.table.table.open_actions.findLast((open) => (character ? open.character === character : open.complication))),
  summary: (scene, { character }) => character && scene.table.table.open_actions.length > 1 && scene.name(character),
};

const moves = {
  ...harmAndHeal("health"),
  play: { ...aimed, cue: (scene) => (newest(scene) ? "Select a Reaction card to answer it." : "Select a card to Play or Burn it, or:") },
  use: {
    ...aimed,
    summary(scene, { character, example }) {
      const { abilities, current } = sheetOf(scene, character);
      const { cost = 1, health_cost: health, effects = [{ damage: current.might }] } = abilities.find(({ id }) => id === example.ability) ?? {};
      return [counted(cost, "card"), health > 0 && `${health} health`, effectsInWords(effects)].filter(Boolean).join(" · ");
    },
  },
  move: { ...declared, summary: (_, { choices }) => counted(choices.pay.min, "card") },
  act: {
    then: resolveUnanswered,
    hasMore: true,
    isMinor: ({ example }) => example.trivial,
    lesson: ({ pay, burn }) => (burn ? "Burning" : pay && "Paying"),
    fields: (scene, action) => ({ ...paying(scene, action), ...(action.choices.burn && { burn: { ...action.choices.burn, purpose: "to Burn" } }), ...challengeFields(scene, action) }),
    lacks: ({ attribute, needs }) => Boolean(attribute) !== Boolean(needs),
    finish: ({ attribute, needs, ...body }) => ({ ...body, ...(attribute && needs && { challenge: { attribute, target: needs } }) }),
    label: (_, { challenge }) => (challenge ? `Act, needing ${labelOf(challenge.attribute)} ${challenge.target}` : "Act"),
    note: (scene, { character, burn }) => afterBurn(scene, character, burn),
  },
  burn: { cue: (scene) => newest(scene) && "You may still select a card to Burn.", lesson: () => "Burning", note: (scene, { character, card }) => afterBurn(scene, character, card) },
  pay: { lesson: () => "Paying", fields: (_, { choices }) => ({ cards: choices.cards && { ...choices.cards, purpose: "to pay with" } }) },
  "end-activation": { endsTurn: true, isQuiet: () => true },
  pass: { ...onNewest, sharedByOwner: true },
  resolve: { ...onNewest, isQuiet: (scene) => scene.waits.length > 1 },
  interrupt: onNewest,
  adjudicate: {
    ...onActors,
    final: "proceeds",
    finalTitle: () => "The action",
    fields: (_, { asks }) => asks.includes("proceeds") && { proceeds: { options: [{ value: true, label: "Goes on" }, { value: false, label: "Is stopped" }] } },
  },
  "demand-cost": {
    ...onActors,
    hasMore: true,
    final: "count",
    finalTitle: () => "Cards to demand",
    fields: () => ({ count: { options: numbers(1, 5) }, health: null }),
  },
  "start-round": { about: ({ table }) => `Round ${table.table.round + 1} begins: ${table.table.mode === "rounds" ? "every Burn ends, and " : ""}every Hand refills.` },
  "gain-condition": { final: "condition", finalTitle: () => "Give", fields: () => ({ ready: { options: [{ value: false }, { value: true, label: "Into the Hand" }], label: "Into the Hand" } }) },
};

function openAction(scene, action) {
  const { character, target, challenge, effects, demanded, demanded_health: health } = action;
  const needs = challenge && `needs ${labelOf(challenge.attribute)} ${challenge.target}, has ${sheetOf(scene, character).current[challenge.attribute]}`;
  const details = [effectsInWords(effects), needs, demanded > 0 && `owes ${counted(demanded, "card")}`, health > 0 && `owes ${health} health`].filter(Boolean);
  return h("p", h("b", nameOf(scene, action), target && ` → ${scene.name(target)}`), details.map((detail) => ` · ${detail}`));
}

export default {
  moves,
  asksOthersFirst: true,
  lessons: {
    Burning: "spends a card on the strip at its foot, which changes your Attributes for the Round or scene.",
    Paying: "is Discarding a card unused, to move, use an ability or act.",
  },
  glance: (sheet) => ({ meter: [sheet.health, sheet.max_health], note: sheet.incapacitated ? "Down" : labelOf(sheet.band), down: sheet.incapacitated }),
  vitals: ({ current, base }) => Object.keys(base).map((name) => [labelOf(name), current[name], current[name] > base[name] ? "up" : current[name] < base[name] && "down"]),
  hasGone: (table, id) => table.activated.includes(id),
  target: (table) => table.open_actions.at(-1)?.target,
  idle: () => "Play is freeform: anyone may act.",
  forSeveral: ({ commands }) => ({ activate: "Choose who activates.", pass: "You may react, or pass." })[verbOf(commands.at(-1))],
  situation: (scene) => scene.table.table.open_actions.toReversed().map((action) => openAction(scene, action)),
  whyNot(scene, card) {
    if (!handOf(scene, scene.focus).includes(card)) return "It lies in the active pile until it ends.";
    if (card.kind === "condition") return "A Condition can only be Discarded, on your own turn.";
    if (card.health_cost >= sheetOf(scene, scene.focus).health && card.health_cost > 0) return "It costs more health than can be spared.";
    return card.timing === "reaction" ? "A Reaction answers someone else's open action." : "It can be used on your own turn.";
  },
  isAside: (event) => event.type === "ReactionPassed",
  standingOrder: {
    command: "fated-hand.pass",
    label: "Pass for me until the Round ends",
    period: ({ table }) => table.session && table.table.mode === "rounds" && `${table.session}.${table.table.round}`,
  },
  result: {
    type: "ActionResolved",
    read: ({ outcome }) => ({
      verdict: { succeeded: "Success", failed: "Failure", interrupted: "Stopped" }[outcome],
      tone: outcome === "succeeded" ? "good" : "bad",
    }),
  },
};
