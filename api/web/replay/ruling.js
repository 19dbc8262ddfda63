// What members can do about a dispute.

import { narrowed } from "../forms/schema.js";
import { startAction } from "../play/action-form.js";
import { correctionFields } from "../play/tailoring.js";
import { changeThePast } from "../repairs/retcon.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { figure } from "../ui/words.js";
import { fork } from "./fork.js";
import { commandsOf, said } from "./lines.js";

/** Whose sheet the disputed move changed, or else whom it was about. */
function concerned({ table }, { changes, events }) {
  const ids = [...changes.filter(({ path }) => path.includes("/sheet/")), ...events].map(({ character }) => character);
  return ids.find((id) => id !== "gm" && id in table.characters);
}

function verdicts(campaign, { number, evidence }) {
  const ruling = (verdict, label, words, more) => ({
    command: "rule-dispute",
    label,
    verb: "Make this ruling",
    intro: [h("p.quote", said(commandsOf(evidence.events)[0])), h("p.muted", words)],
    example: { dispute: number, verdict },
    asks: ["reason"],
    settled: ["dispute", "correct", "rewind", "retcon"],
    ...more,
  });
  const correction = narrowed(campaign.command("rule-dispute").schema.properties.correct);
  const { moves, character, set, set_table } = correction.properties;
  return [
    ruling("stands", "It stands", "Play stays as it is."),
    ruling("corrected", "Correct it", "Move cards or set values as they are now. The ruling and the correction are stored together.", {
      asks: ["reason", "correct"],
      settled: ["dispute", "rewind", "retcon"],
      fields: { correct: { schema: { ...correction, properties: { moves, character, set, set_table } }, label: "Correction", value: { character: concerned(campaign, evidence) }, fields: correctionFields(campaign), required: true } },
    }),
    evidence.rewind_to &&
      ruling("rewound", "Rewind it", `Play goes back to event ${figure(evidence.rewind_to)}: the disputed move, and all play since, is taken back.`, {
        example: { dispute: number, verdict: "rewound", rewind: { to: evidence.rewind_to } },
      }),
  ].filter(Boolean);
}

export function disputeControls(campaign, dispute) {
  const offered = (command) => campaign.actions.find((action) => action.command === command && action.example.dispute === dispute.number);
  const button = (action, primary) => h("button", { key: action.label, class: primary && "primary", onclick: guarded(() => startAction(campaign, action), campaign.game) }, action.label);
  const plain = (command, label) => offered(command) && button({ ...offered(command), label, settled: ["dispute"] }, command === "add-statement");
  const rulings = offered("rule-dispute") ? verdicts(campaign, dispute) : [];
  const [stands, ...repairs] = rulings.map((action) => button(action));
  const standing = commandsOf(dispute.evidence.events).filter(([first]) => !first.superseded);
  // A claim about several moves leaves the GM to say which was wrong.
  const start = { [standing.length === 1 ? "position" : "near"]: standing.at(-1)?.[0].position, dispute: dispute.number };
  const retcon = stands && standing.length > 0 && h("button", { key: "retcon", onclick: guarded(() => changeThePast(campaign, start), campaign.game) }, "Change the past");
  const at = dispute.evidence.rewind_to ?? dispute.position;
  return [
    h("div.buttons", plain("add-statement", "Add a statement"), plain("withdraw-dispute", "Withdraw")),
    campaign.isGm &&
      h(
        "div.verdicts",
        h("p.eyebrow", rulings.length ? "Your ruling" : "What if?"),
        h("div.buttons", stands, retcon, repairs, h("button", { key: "fork", onclick: guarded(() => fork(campaign, at)) }, "Fork from before it")),
        rulings.length > 0 && h("p.hint", "Changing the past edits the move, and keeps the play since. A correction sets today's table by hand. A rewind takes back the move and all play since."),
      ),
  ];
}
