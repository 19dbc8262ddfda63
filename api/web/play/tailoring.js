// The commands of every game whose forms need more than their schemas say.
//
// To an action they may add `intro`, `verb`, `settled` (fields not to show), `fields` (more of a field's
// spec, by name) and `finish` (a last change to the body).

import { narrowed } from "../forms/field.js";
import { commandsOf } from "../replay/lines.js";
import { h } from "../ui/dom.js";
import { figure, phrase } from "../ui/words.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The GM sees the request's own form, and what they alter in it becomes the `changes`. */
function approve(campaign, action) {
  const { command, body } = campaign.table.requests.find(({ request }) => request === action.example.request);
  const requested = campaign.command(command).schema;
  const amendable = ([name, schema]) => {
    const kind = narrowed(schema);
    return !["character", "expected_position", "drawn", "rolled"].includes(name) && (kind.items ?? kind).format !== "card";
  };
  const properties = Object.fromEntries(Object.entries(requested.properties).filter(amendable));
  const stated = Object.fromEntries(Object.entries(body).filter(([name]) => name in properties));
  const altered = ([name, value]) => !same(value, body[name] ?? properties[name].default);
  return {
    intro: h("p", phrase(stated)),
    verb: "Approve",
    settled: ["request"],
    fields: { changes: { schema: { type: "object", properties, required: [] }, value: stated, label: "Change the request" } },
    finish: ({ request, changes = {} }) => ({ request, changes: Object.fromEntries(Object.entries(changes).filter(altered)) }),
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

function amend(campaign, action) {
  const { extras } = campaign.table.characters[action.character].sheet;
  return { example: { character: action.character, extras }, asks: [...action.asks, "extras"] };
}

const TAILORS = {
  approve,
  rewind,
  "amend-character": amend,
  decline: () => ({ verb: "Decline", settled: ["request"] }),
  // The example sets a value only so as to be accepted.
  correct: () => ({ example: {}, character: null, fields: { set: { label: "On that character's sheet" }, set_table: { label: "On the table" } } }),
};

export const tailored = (campaign, action) => ({ ...action, ...TAILORS[action.command]?.(campaign, action) });
