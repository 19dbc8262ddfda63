import { traitsOf } from "../table/card.js";
import { h, svg } from "../ui/dom.js";
import { labelOf, phrase } from "../ui/words.js";

function doomClock(filled, segments) {
  const arc = (index) =>
    svg("circle", {
      class: index < filled && "filled",
      r: 10,
      pathLength: segments,
      "stroke-dasharray": `0.88 ${segments}`,
      "stroke-dashoffset": -index - 0.06,
    });
  return svg("svg.clock", { viewBox: "-16 -16 32 32", "aria-hidden": true }, Array.from({ length: segments }, (_, index) => arc(index)));
}

export const dice = (pool) => pool.map(({ die, source }) => h("span.die", { class: die, title: source }, die));

export default {
  spread: ["ready"],
  emptyHand: "Cards are readied as a Scene starts.",
  traits: (card) => traitsOf(card, ["downtime_removes", "on_ready", "pressure", "attention_at", "each_session"]),
  amendable: (sheet) => ({ tags: sheet.tags.filter((tag) => !sheet.scene_tags.includes(tag)) }),
  drawn: ["tags", "scene_tags", "scars", "debts", "next_roll", "to_ready", "to_discard", "no_support"],
  sheet: (sheet, parts) => ({
    tiles: Object.entries({ debts: "Debts", to_ready: "To ready", to_discard: "To discard" }).map(([name, label]) => sheet[name] > 0 && parts.tile(name, label, sheet[name])),
    badges: [
      sheet.scars.map((scar, index) => parts.badge(`scars.${index}`, `Scar: ${scar.name ?? "unnamed"}`, true)),
      sheet.no_support && parts.badge("no_support", "No Support this Scene", true),
      sheet.next_roll.length > 0 && parts.badge("next_roll", `Next roll: ${phrase(sheet.next_roll.map(({ die }) => die))}`),
    ],
    lines: [parts.line("tags", "Tags", sheet.tags.map((name) => ({ name, text: sheet.scene_tags.includes(name) && "(this Scene)" })))],
  }),
  facts({ scene, locations, attention, reaction, doom, doom_segments, final_catastrophe }, parts) {
    const place = locations[scene?.location];
    return [
      parts.fact("doom", "Doom", doomClock(doom, doom_segments), final_catastrophe ? "Final Catastrophe" : `${doom} of ${doom_segments}`),
      parts.fact("attention", "Attention", attention, reaction && h("small", `${reaction} reaction`)),
      scene &&
        parts.fact("scene", `Scene ${scene.number}`, labelOf(scene.kind), h("p", place && h("b", place.name, place.safe && " (safe)", ". "), scene.stakes)),
    ];
  },
  underWay: ({ action }, parts) => action && parts.fact("action", `${parts.name(action.character)} plays ${action.card.name}`, h("p", action.intent), dice(action.dice)),
};
