import { suitSymbol } from "../table/card.js";
import { h } from "../ui/dom.js";
import { counted, labelOf, signed } from "../ui/words.js";

export const SUIT_OF = { body: "C", heart: "H", mind: "D", spirit: "S" };

const against = (target) => (typeof target === "number" ? `DC ${target}` : labelOf(target));

const technique = (one) => ({
  name: one.name,
  text: `${labelOf(one.affinity)} against ${against(one.against)} · ${counted(one.actions, "action")}. ${one.text}`,
});

const weapon = (one) => ({ name: one.name, text: `${labelOf(one.stat)} against ${against(one.against)} · damage ${signed(one.bonus)}` });

function check([id, { stat, against: target, purpose }], parts) {
  return h("p", `${parts.name(id)}: ${labelOf(stat)} ${target == null ? purpose : `against ${against(target)}`}`);
}

export default {
  emptyHand: "Cards are drawn when you make a check.",
  turn: (table) => table.turn,
  oddsQuery: ({ bonuses = [] }) => ({ bonus: bonuses.reduce((sum, { amount = 0 }) => sum + amount, 0) }),
  drawn: [
    ...["stats", "guard", "resolve", "broken", "perks", "star_sign", "ev_bonus", "weapon", "techniques", "enemy"],
    ...["second_wind_ready", "short_rest_ready", "short_rest_healing", "actions", "actions_left", "reaction_ready", "initiative", "fixed_value"],
  ],
  sheet: (sheet, parts) => ({
    tiles: [
      sheet.fixed_value === null
        ? Object.entries(sheet.stats).map(([name, value]) => parts.tile(`stats.${name}`, labelOf(name), [value, h("i", { class: name }, suitSymbol(SUIT_OF[name]))]))
        : parts.tile("fixed_value", "Fixed value", sheet.fixed_value),
      parts.tile("guard", "Guard", sheet.guard),
      parts.tile("resolve", "Resolve", sheet.resolve),
    ],
    badges: [
      sheet.broken && parts.badge("broken", "Broken", true),
      sheet.actions_left > 0 && parts.badge("actions_left", `${counted(sheet.actions_left, "action")} left`),
      sheet.initiative !== null && parts.badge("initiative", `Initiative ${sheet.initiative}`),
      sheet.reaction_ready && parts.badge("reaction_ready", "Reaction ready"),
      sheet.ev_bonus > 0 && parts.badge("ev_bonus", `EV ${signed(sheet.ev_bonus)}`),
      sheet.second_wind_ready && parts.badge("second_wind_ready", "Second Wind ready"),
    ],
    lines: [
      parts.line("weapon", "Weapon", sheet.weapon ? [weapon(sheet.weapon)] : []),
      parts.line("techniques", "Techniques", sheet.techniques.map(technique)),
      parts.line("perks", "Perks", [...sheet.perks, sheet.star_sign].filter(Boolean).map(labelOf)),
    ],
  }),
  facts: (table, parts) => (table.round > 0 ? parts.fact("round", "Round", table.round) : parts.fact("round", "Play", "Out of combat")),
  underWay(table, parts) {
    const state = (id) => (id === table.turn ? "now" : table.order.indexOf(id) < table.order.indexOf(table.turn) && "done");
    const checks = Object.entries(table.checks);
    return [
      table.round > 0 && parts.fact("turn", "Turn order", parts.order(table.order, state)),
      table.attack && parts.fact("attack", "Attack", h("p", `${parts.name(table.attack.attacker)} → ${parts.name(table.attack.target)}`)),
      checks.length > 0 && parts.fact("checks", "Checks", checks.map((entry) => check(entry, parts))),
    ];
  },
};
