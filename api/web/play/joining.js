// Taking a character: a ready-made one, or one's own.

import { titleOf } from "../forms/schema.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { entriesWhere, isEmpty } from "../ui/values.js";
import { labelOf, phrase } from "../ui/words.js";
import { startAction } from "./action-form.js";

const NOT_OF_THE_SHEET = ["id", "name", "player", "extras", "expected_position", "drawn", "rolled"];

const numeric = (value) => typeof value === "number" || (value?.constructor === Object && Object.values(value).every(numeric));

export const numbersOf = (example) => entriesWhere(example, (_, value) => numeric(value));

/** A form with the whole sheet open. Its numbers start as a ready-made character's, and its words blank. */
export function ownCharacter(campaign, ready) {
  const { properties, required } = campaign.command(ready.command).schema;
  return {
    ...ready,
    label: "Make a character",
    example: { ...numbersOf(ready.example), id: "new" },
    asks: ["name", ...Object.keys(properties).filter((name) => !NOT_OF_THE_SHEET.includes(name) && (name in ready.example || required.includes(name) || name === "deck"))],
  };
}

/** Whether a ready-made character is in play already. A second of that name would be a slip. */
export const isTaken = ({ table }, ready) => Object.values(table.characters).some(({ name }) => name === ready.example.name);

export function joiningView(campaign, offers) {
  const start = (action) => guarded(() => startAction(campaign, action), campaign.game);
  const told = (value) => (typeof value === "string" ? labelOf(value) : phrase(value));
  const summary = ({ command, example }) =>
    Object.entries(example)
      .filter(([name, value]) => !NOT_OF_THE_SHEET.includes(name) && !isEmpty(value))
      .slice(0, 4)
      .map(([name, value]) => h("span", h("b", titleOf(campaign.command(command).schema, name)), ` ${told(value)}`));
  const portrait = (spec, action, ...lines) => h(spec, { key: action.label }, lines, h("button", { onclick: start(action) }, action.label));
  const ready = (action) => portrait("div.portrait", action, h("strong", action.example.name), summary(action));
  return h(
    "section.felt.stack",
    h("h2", campaign.isGm ? "Or add characters yourself" : "Who will you play?"),
    !campaign.isGm && !isEmpty(campaign.table.characters) && h("p.muted", "To take over a character who is at the table, ask the GM to hand them to you."),
    h(
      "div.portraits",
      offers.filter((offer) => !isTaken(campaign, offer)).map(ready),
      portrait("div.portrait.blank", ownCharacter(campaign, offers[0]), h("strong", "Someone new"), h("span", "Fill in a sheet of your own.")),
    ),
  );
}
