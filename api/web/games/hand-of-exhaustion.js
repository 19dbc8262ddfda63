import { h } from "../ui/dom.js";
import { labelOf } from "../ui/words.js";

const COLOURS = { physical: "black", mental: "red" };

export default {
  spread: ["hand", "flip"],
  drawn: ["exhaustion", "unwell", "overwhelmed"],
  sheet: (sheet, parts) => ({
    badges: Object.entries(sheet.exhaustion).map(([kind, level]) =>
      parts.badge(`exhaustion.${kind}`, `${labelOf(kind)} (${COLOURS[kind]}): ${level}`, level !== "well"),
    ),
  }),
  facts: () => [],
  underWay: (table, parts) =>
    Object.entries(table.tests).map(([id, { target, description }]) =>
      parts.fact(`tests.${id}`, `${parts.name(id)}'s test`, h("p", `Target ${target}`, description && `: ${description}`)),
    ),
};
