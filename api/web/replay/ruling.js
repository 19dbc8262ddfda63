// What members can do about a dispute.

import { narrowed } from "../forms/schema.js";
import { startAction } from "../play/action-form.js";
import { correctionFields } from "../play/tailoring.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { figure } from "../ui/words.js";
import { fork } from "./fork.js";

function verdicts(campaign, { number, evidence }) {
  const ruling = (verdict, label, words, more) => ({
    command: "rule-dispute",
    label,
    intro: h("p.muted", words),
    example: { dispute: number, verdict },
    asks: ["reason"],
    settled: ["dispute", "correct", "rewind"],
    ...more,
  });
  const correction = narrowed(campaign.command("rule-dispute").schema.properties.correct);
  const { moves, character, set, set_table } = correction.properties;
  return [
    ruling("stands", "It stands", "Play stays as it is."),
    ruling("corrected", "Correct it", "Move cards or set values as they are now. The ruling and the correction are stored together.", {
      asks: ["reason", "correct"],
      settled: ["dispute", "rewind"],
      fields: { correct: { schema: { ...correction, properties: { moves, character, set, set_table } }, label: "Correction", fields: correctionFields(campaign), required: true } },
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
  const at = dispute.evidence.rewind_to ?? dispute.position;
  return [
    h("div.buttons", plain("add-statement", "Add a statement"), plain("withdraw-dispute", "Withdraw")),
    campaign.isGm &&
      h(
        "div.verdicts",
        h("p.eyebrow", rulings.length ? "Your ruling" : "What if?"),
        h("div.buttons", rulings.map((action) => button(action)), h("button", { onclick: guarded(() => fork(campaign, at)) }, "Fork from before it")),
      ),
  ];
}
