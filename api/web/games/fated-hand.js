import { effectsInWords, traitsOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { counted, labelOf, signed } from "../ui/words.js";

const TIMINGS = { reaction: "Reaction", either: "Also a Reaction", any: "At any time" };
const EXHAUSTS = { play: "Exhausts if Played", burn: "Exhausts if Burned", always: "Exhausts" };

const inHealth = (amount) => amount > 0 && `${amount} health`;

const offTurnBurn = (leave, words) => leave && `${words}${leave === "exhaust" ? ", into Exhaust" : ""}`;

function traits(card) {
  // A Condition's own text says this better, if it has one.
  const held = card.text ? [] : Object.entries(card.while_held ?? {}).filter(([, amount]) => amount);
  return [
    TIMINGS[card.timing],
    card.health_cost > 0 && `Costs ${inHealth(card.health_cost)}`,
    ...traitsOf(card, ["timing", "exhaust", "while_held", "health_cost", "reactive_burn", "grants_reactive_burn"]),
    offTurnBurn(card.reactive_burn, "Burns off-turn"),
    offTurnBurn(card.grants_reactive_burn, "Lets you Burn off-turn"),
    ...held.map(([attribute, amount]) => `${labelOf(attribute)} ${signed(amount)}`),
    EXHAUSTS[card.exhaust],
  ].filter(Boolean);
}

function attribute(sheet, parts, name) {
  const shift = Math.sign(sheet.current[name] - sheet.base[name]);
  const [arrow, trend] = { 1: ["▲ ", "up"], [-1]: ["▼ ", "down"] }[shift] ?? ["", null];
  return parts.tile(`current.${name}`, labelOf(name), sheet.current[name], `${arrow}Base ${sheet.base[name]}`, trend);
}

const ability = ({ name, cost, health_cost, timing, effects, text }) => ({
  name,
  text: [counted(cost, "card"), inHealth(health_cost), TIMINGS[timing], effectsInWords(effects), text].filter(Boolean).join(" · "),
});

function openAction(action, parts) {
  const { character, name, target, challenge, demanded, demanded_health } = action;
  const against = challenge && ` (${labelOf(challenge.attribute)} ${challenge.target})`;
  const owed = [demanded > 0 && counted(demanded, "card"), inHealth(demanded_health)].filter(Boolean).join(" and ");
  return h("p", `${parts.name(character)}: ${name}`, target && ` → ${parts.name(target)}`, against, owed && `, owing ${owed}`);
}

export default {
  spread: ["hand", "active"],
  traits,
  turn: (table) => table.active,
  scales: { band: ["engaged", "near", "far"] },
  amendable: (sheet) => ({ attributes: sheet.base }),
  drawn: ["base", "current", "burns", "band", "incapacitated", "abilities", "hand_size", "unit", "reactive_burn"],
  sheet: (sheet, parts) => ({
    tiles: Object.keys(sheet.base).map((name) => attribute(sheet, parts, name)),
    badges: [
      sheet.incapacitated && parts.badge("incapacitated", "Incapacitated", true),
      parts.badge("band", labelOf(sheet.band)),
      sheet.reactive_burn && parts.badge("reactive_burn", "May Burn in Reactions"),
    ],
    lines: [parts.line("abilities", "Abilities", sheet.abilities.map(ability))],
  }),
  facts: (table, parts) => (table.mode === "rounds" ? parts.fact("round", "Round", table.round) : parts.fact("mode", "Play", "Freeform")),
  underWay(table, parts) {
    const ids = [...new Set([...table.activated, table.active, ...table.may_activate])].filter(Boolean);
    const state = (id) => (id === table.active ? "now" : table.activated.includes(id) && "done");
    return [
      table.round > 0 && ids.length > 0 && parts.fact("active", "Activations", parts.order(ids, state)),
      table.open_actions.length > 0 &&
        parts.fact("open_actions", "Open, newest first", table.open_actions.toReversed().map((one) => openAction(one, parts))),
    ];
  },
};
