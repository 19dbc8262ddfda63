// The one place on the table where things are decided.

import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { refusalView } from "../ui/refusal.js";
import { cardUses } from "./card-uses.js";
import { draftView } from "./draft-view.js";
import { lessonsView } from "./lessons.js";
import { moreButton } from "./move-buttons.js";
import { nextStep } from "./next-step.js";

/** A description's first sentences are for players. One that quotes a field or a command is for those who write to the API. */
const gistOf = ({ description }) => description.split(/(?<=\.)\s+/).filter((sentence) => !sentence.includes("`")).join(" ");

function openMove(decision, draft) {
  const { scene, campaign } = decision;
  const { action, recipe } = draft;
  const whose = action.character && action.character !== "gm" && campaign.isGm && `${scene.name(action.character)}: `;
  const detail = recipe.about?.(scene, action) ?? recipe.summary?.(scene, action) ?? (draft.isPlain && gistOf(campaign.command(action.command)));
  return {
    title: [whose, action.label, detail && h("small", detail)],
    tools: moreButton(decision, draft),
    content: [draftView(decision, draft), lessonsView(scene, [recipe.lesson?.(draft.body())])],
  };
}

function underWay(decision) {
  const { question, draft, card } = decision;
  if (question) return { title: question.title, content: h("div.question", question.view()) };
  if (draft) return openMove(decision, draft);
  return card && cardUses(decision);
}

/** `idle` takes the place of the next step, as before the first session. */
export function decisionView(decision, idle) {
  const { problem, question, campaign } = decision;
  const open = underWay(decision);
  const cancel = !question?.call && h("button.bare", { "aria-label": "Cancel", onclick: () => decision.cancel() }, icon("close"));
  return h(
    "section.decision",
    { "aria-label": "Next step", "aria-busy": decision.sending && !question, class: question && "asking" },
    problem && refusalView(problem, campaign.game),
    open ? [h("header", h("h3.prompt", { tabindex: -1 }, open.title), open.tools, cancel), open.content] : (idle ?? nextStep(decision)),
  );
}
