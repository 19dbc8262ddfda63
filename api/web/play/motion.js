// Cards fly between piles as events move them, unless the reader has asked for reduced motion.

import { cardBack, cardFace, faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";

const FLIGHT = 420;
const STAGGER = 70;
const MOST_PER_MOVE = 5;
const MOST_FLIGHTS = 14;
const WIDTH = 64;

/** Where each card, pile and character is on the screen. Take it before a drawing, and again after. */
export function placesIn(root) {
  const places = new Map();
  for (const [kind, within] of Object.entries({ card: ".seat", pile: ".seat", character: ".tokens" })) {
    for (const node of root.querySelectorAll(`${within} [data-${kind}]`)) {
      // On a phone, a pile is only its label.
      const drawn = [node.querySelector(".card"), node].find((one) => one?.offsetWidth) ?? node;
      places.set(`${kind} ${node.dataset[kind]}`, { node, box: drawn.getBoundingClientRect() });
    }
  }
  const result = root.querySelector(".result");
  return result ? places.set("result", { box: (result.querySelector(".verdict") ?? result).getBoundingClientRect() }) : places;
}

/** The character in front has piles on the screen. Anyone else's shown cards go from their name to the result. */
function flightsOf(scene, event, before, after) {
  const inFront = scene.table.characters[scene.focus]?.owner;
  return event.moves.flatMap(({ owner, from, to, count, cards = [] }) =>
    Array.from({ length: from && to && from !== to ? Math.min(count, MOST_PER_MOVE) : 0 }, (_, index) => {
      const card = cards?.[index] && faceOf(scene.table, owner, cards[index]);
      const place = (places, pile) => (scene.look.spread.includes(pile) && places.get(`card ${card?.id}`)) || places.get(`pile ${pile}`) || places.get("result");
      if (owner === inFront) return { card, start: place(before, from), end: place(after, to) };
      const played = card && scene.game.piles[to] === "public" && from !== scene.game.deck;
      return { card, start: played ? before.get(`character ${event.character}`) : null, end: after.get("result") };
    }),
  );
}

const placed = ({ left, top, width, height }) => ({
  translate: `${left + width / 2 - WIDTH / 2}px ${top + height / 2 - WIDTH * 0.7}px`,
  scale: Math.max(0.3, Math.min(width, height / 1.4) / WIDTH),
});

export function flyCards(scene, events, before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const flights = events.flatMap((event) => flightsOf(scene, event, before, after)).filter(({ start, end }) => start?.box.width && end?.box.width);
  flights.slice(-MOST_FLIGHTS).forEach(({ card, start, end }, index) => {
    const ghost = h("div.flying", { "aria-hidden": true, style: { "--w": `${WIDTH}px` } }, card ? cardFace(card, scene.look) : cardBack());
    const delay = index * STAGGER;
    document.body.append(ghost);
    const flight = ghost.animate([placed(start.box), placed(end.box)], { duration: FLIGHT, delay, easing: "ease-in-out", fill: "both" });
    flight.onfinish = flight.oncancel = () => ghost.remove();
    // The card itself shows once its double has landed.
    if (end.node?.dataset.card) end.node.animate({ opacity: [0, 0] }, FLIGHT + delay);
  });
}
