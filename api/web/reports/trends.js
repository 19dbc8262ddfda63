// A figure over a report's periods, as a small bar chart.

import { h, svg } from "../ui/dom.js";
import { figure } from "../ui/words.js";

const sessionsOf = ({ first, last }) => (last > first ? `Sessions ${first} to ${last}` : `Session ${first}`);

const percent = ({ attempts, successes }) => Math.round((100 * successes) / attempts);

export const successRate = (figures) => (figures.attempts ? `${percent(figures)}% of ${figure(figures.attempts)}` : "–");

/** One value for each period. Where nothing was counted, it is 0. */
const valuesOf = (periods, sums, value) => periods.map((_, index) => (sums.periods[index] && value(sums.periods[index])) || 0);

function bars(periods, values, most, label, unit = "") {
  const told = (value, index) => `${sessionsOf(periods[index])}: ${figure(value)}${unit}`;
  const bar = (value, index) => value > 0 && svg("rect", { x: index + 0.1, y: most - value, width: 0.8, height: value }, svg("title", told(value, index)));
  const spoken = values.map((value, index) => value > 0 && told(value, index)).filter(Boolean);
  return svg("svg", { viewBox: `0 0 ${values.length} ${most}`, preserveAspectRatio: "none", role: "img", "aria-label": [label, ...spoken].join(". ") }, values.map(bar));
}

/** A card that is flipped and not played goes by the attempts that it decided. */
export function cardBars(periods, card) {
  const values = valuesOf(periods, card, ({ uses, attempts }) => Math.max(uses, attempts));
  return bars(periods, values, Math.max(1, ...values), card.name);
}

/** A chart for each of a character's figures that is not zero. */
export function trendsView({ periods, damage_name: damage }, character) {
  function chart(label, total, value, unit = "") {
    const values = valuesOf(periods, character, value);
    const most = unit ? 100 : Math.max(1, ...values);
    return h(
      "figure.trend",
      { key: label },
      h("figcaption", h("span.muted", label), h("b", total)),
      bars(periods, values, most, label, unit),
      h("small", { "aria-hidden": true }, h("span", `Session ${periods[0].first}`), h("span", `top: ${figure(most)}${unit}`), h("span", periods.at(-1).last)),
    );
  }
  const labels = {
    uses: "Cards used",
    damage_dealt: `${damage} dealt`,
    damage_taken: `${damage} taken`,
    rests: "Rests",
    conditions_gained: "Conditions gained",
    conditions_lost: "Conditions lost",
  };
  const { total } = character;
  return h(
    "div.trends",
    total.attempts > 0 && chart("Success rate", successRate(total), percent, "%"),
    Object.entries(labels).map(([name, label]) => total[name] > 0 && chart(label, figure(total[name]), (period) => period[name])),
  );
}
