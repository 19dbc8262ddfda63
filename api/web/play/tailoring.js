// The commands of every game whose forms need more than their schemas say.
//
// To an action they may add `intro`, `verb`, `settled` and `folded` (fields to hide, or to fold away), `foldTitle`,
// `labels` and `fields` (a field's label, or more of its spec, by name), `onlyChanges` (leave out untouched fields)
// and `finish` (reworks the body).

import { narrowed } from "../forms/schema.js";
import { lookOf } from "../games/looks.js";
import { commandsOf } from "../replay/lines.js";
import { faceOf } from "../table/card.js";
import { h } from "../ui/dom.js";
import { entriesWhere, isEmpty, same } from "../ui/values.js";
import { figure, labelOf, phrase } from "../ui/words.js";

/** The GM sees the request's own form, and what they alter in it becomes the `changes`. */
function approve(campaign, action) {
  const { command, body } = campaign.table.requests.find(({ request }) => request === action.example.request);
  const requested = campaign.command(command).schema;
  const isOfCards = (schema) => (narrowed(schema).items ?? narrowed(schema)).format === "card";
  const amendable = (name, schema) => !["character", "expected_position", "drawn", "rolled"].includes(name) && !isOfCards(schema);
  const owner = campaign.table.characters[body.character]?.owner;
  const faces = (ids) => [ids ?? []].flat().map((id) => faceOf(campaign.table, owner, { id, name: labelOf(id) }));
  const cards = Object.entries(entriesWhere(requested.properties, (_, schema) => isOfCards(schema))).map(([name]) => [name, faces(body[name])]);
  const properties = entriesWhere(requested.properties, amendable);
  const stated = entriesWhere(body, (name) => name in properties);
  const line = ([name, value]) => h("li", labelOf(name), h("b", value === true ? "Yes" : phrase(value)));
  const altered = (name, value) => !same(value, body[name] ?? properties[name].default);
  return {
    intro: h("ul.listing.compact", [...Object.keys(properties).map((name) => [name, body[name]]), ...cards].filter(([, value]) => !isEmpty(value)).map(line)),
    foldTitle: "Change it first",
    verb: "Approve",
    settled: isEmpty(properties) ? ["request", "changes"] : ["request"],
    fields: { changes: { schema: { type: "object", properties, required: [] }, value: stated, label: "Change the request" } },
    finish: ({ request, changes = {} }) => ({ request, changes: entriesWhere(changes, altered) }),
  };
}

function rewind(campaign, action) {
  if (action.settled) return {};
  const option = ([first]) => ({ value: first.command.position - 1, label: `Before #${figure(first.command.position)}: ${first.text}` });
  const options = commandsOf(campaign.recent).map(option).filter(({ value }) => value > 0).reverse();
  return {
    intro: h("p.muted", "Play goes back, and what is taken back stays in the log. To go further, find the moment in Replay."),
    choices: { to: { options } },
    fields: { to: { schema: {}, label: "Go back to" } },
  };
}

/** The form starts as the sheet stands. A value such as health is amended by its maximum. */
function amend(campaign, { character, schema, asks }) {
  const { name, sheet } = campaign.table.characters[character];
  const standing = Object.keys(schema.properties).flatMap((field) => (field in sheet ? [[field, sheet[`max_${field}`] ?? sheet[field]]] : []));
  const seldom = ["character", "name", "extras", "remove_cards", "add_cards", "deck"];
  return {
    example: { ...Object.fromEntries(standing), ...lookOf(campaign.game).amendable?.(sheet), character, name },
    asks: [...asks, ...Object.keys(schema.properties)].filter((field) => !seldom.includes(field)),
    foldTitle: "Cards, name and extras",
    folded: ["remove_cards"],
    onlyChanges: true,
  };
}

export const CORRECTION_LABELS = { moves: "Cards to move", set: "On that character's sheet", set_table: "On the table" };

const TAILORS = {
  approve,
  rewind,
  "amend-character": amend,
  "cut-deck": () => ({ fields: { entropy: { label: "Your words" } } }),
  decline: () => ({ verb: "Decline", settled: ["request"] }),
  // The example sets a value only so as to be accepted.
  correct: () => ({ example: {}, character: null, labels: CORRECTION_LABELS }),
};

export const tailored = (campaign, action) => ({ ...action, ...TAILORS[action.command]?.(campaign, action) });
