// How each deck ran down and was refilled in a session: one small step chart a deck, on a shared scale.

import { h, svg } from "../ui/dom.js";
import { counted, figure } from "../ui/words.js";

const [WIDTH, HEIGHT] = [600, 100];

function chart({ name, deck, rests }, { first, last }, most) {
  const x = (position) => (WIDTH * Math.max(0, position - first)) / (last - first || 1);
  const y = (count) => HEIGHT - (HEIGHT * count) / most;
  const steps = `M${x(deck[0].position)} ${y(deck[0].count)}${deck.map((point) => `H${x(point.position)}V${y(point.count)}`).join("")}H${WIDTH}`;
  const lowest = deck.reduce((least, { count }) => Math.min(least, count), Infinity);
  const [start, end] = [deck[0].count, deck.at(-1).count];
  const steady = deck.every(({ count }) => count === start);
  const dip = lowest < Math.min(start, end) ? `, and ${lowest} at its lowest` : "";
  const summary = steady ? `${counted(start, "card")} throughout` : `From ${counted(start, "card")} to ${end}${dip}`;
  return h(
    "figure.depletion",
    h("figcaption", h("b", name), h("span.muted", summary)),
    h("div.scale", { "aria-hidden": true }, h("span", most), h("span", 0)),
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `${name}'s deck. ${summary}.` },
      svg("path.area", { d: `${steps}V${HEIGHT}H${x(deck[0].position)}z` }),
      svg("path.level", { d: steps }),
      rests.map(({ position }) => svg("path.rest", { d: `M${x(position)} 0V${HEIGHT}` })),
    ),
  );
}

export function depletionView({ characters, session }) {
  const decks = Object.values(characters).filter(({ deck }) => deck.length);
  if (!decks.length) return h("p.muted", "No deck was in play.");
  const most = decks.flatMap(({ deck }) => deck).reduce((highest, { count }) => Math.max(highest, count), 1);
  return [
    h("div.charts", decks.map((totals) => chart(totals, session, most))),
    h("p.hint", `Cards left in each deck, from event ${figure(session.first)} to ${figure(session.last)}. A dashed line is a rest.`),
  ];
}
