// A member's webhooks: the server tells a chat or an app what happens, or that it is their turn.

import { postingOnce } from "../client/keys.js";
import { keptReading } from "../client/reading.js";
import { askInDialog } from "../forms/form.js";
import { openDialog } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { copyBox } from "../ui/sharing.js";
import { toast } from "../ui/toast.js";
import { listed, when } from "../ui/words.js";
import { alternatives } from "./new-campaign.js";

const TRIGGERS = [
  { id: "my-turn", name: "My turn", summary: "When play waits for you." },
  { id: "events", name: "Every event", summary: "The whole story, as it happens." },
  { id: "checkpoints", name: "Checkpoints", summary: "One to keep, at each session's end." },
];
const FORMATS = [
  { id: "discord", name: "A Discord channel", summary: "Gets sentences." },
  { id: "standard", name: "An app", summary: "Gets signed JSON." },
];

const nameOf = (options, wanted) => options.find(({ id }) => id === wanted)?.name ?? wanted;
const titleOf = ({ on, origin }) => `${nameOf(TRIGGERS, on)} to ${new URL(origin).host}`;

async function add(campaign, origins, load) {
  const [on, format] = [alternatives("Tell of", "on", TRIGGERS), alternatives("Send to", "format", FORMATS)];
  const url = h("input", { type: "url", required: true, autocomplete: "off" });
  const own = h("input", { type: "checkbox" });
  const send = postingOnce((json, options) => campaign.post("/webhooks", json, options));
  const made = await askInDialog("Add a webhook", {
    content: [
      on.node,
      format.node,
      h("div.field", h("label.field", h("span.label", "Its URL"), url), h("small.hint", `This server can call ${listed(origins)}.`)),
      h("div.field", h("label.check", own, "Include my secrets"), h("small.hint", "Whoever can read the messages will see all that you can see.")),
    ],
    verb: "Add it",
    submit: () => send({ url: url.value, on: on.read(), format: format.read(), view: own.checked ? "own" : "public" }),
  });
  // Even a form that was given up may have made one, if its answer was lost.
  load();
  if (made && format.read() === "standard") {
    openDialog("Its secret", h("div.handout", copyBox("Secret", made.secret)), h("p.muted", "Your app checks each message with this. It is shown only once."));
  }
}

function trouble({ status, reason, next_attempt }) {
  if (status === "retrying") return `${reason} It will be tried again ${when(next_attempt)}.`;
  return status === "stopped" && `Stopped. ${reason} A test that arrives starts it again.`;
}

/** Gives its `node`, and a function that reads the webhooks again. */
export function webhooksPanel(campaign) {
  const content = h("div.stack");
  const testing = new Set();
  let latest = null;

  async function test({ id }) {
    if (testing.has(id)) return;
    testing.add(id);
    draw();
    try {
      const { delivered, reason } = await campaign.post(`/webhooks/${id}/test`);
      if (delivered) toast("The test arrived.");
      else openDialog("The test did not arrive", h("p", reason));
    } finally {
      await load();
      testing.delete(id);
      draw();
    }
  }

  const remove = (webhook) =>
    askInDialog("Delete this webhook", {
      content: h("p", `${titleOf(webhook)}. What it has not sent yet will never be sent.`),
      verb: "Delete",
      confirms: true,
      // It may be gone already, after a lost answer or from another device.
      submit: () => campaign.post(`/webhooks/${webhook.id}`, undefined, { method: "DELETE" }).catch((problem) => problem.status === 404 || Promise.reject(problem)),
    }).then(load);

  function row(webhook) {
    const title = titleOf(webhook);
    const notes = [nameOf(FORMATS, webhook.format), webhook.view === "own" && "with your secrets", webhook.types?.join(", "), `added ${when(webhook.created)}`];
    const button = (label, task, busy) => h("button", { "aria-label": `${label}: ${title}`, "aria-busy": busy, onclick: guarded(() => task(webhook)) }, label);
    return h(
      "li",
      { key: webhook.id },
      h("div", h("b", title), h("small", notes.filter(Boolean).join(" · ")), trouble(webhook) && h("p.notice", trouble(webhook))),
      h("div.buttons", button("Test", test, testing.has(webhook.id)), button("Delete", remove)),
    );
  }

  function draw() {
    const { webhooks, origins } = latest;
    patch(
      content,
      webhooks.length > 0 && h("ul.listing.members", webhooks.map(row)),
      origins.length > 0
        ? h("div.buttons", h("button", { onclick: guarded(() => add(campaign, origins, load)) }, "Add a webhook"))
        : h("p.hint", "This server's host has not turned them on."),
    );
  }

  async function read() {
    latest = await campaign.get("/webhooks");
    draw();
  }

  const load = keptReading(campaign, content, read, (problem) => patch(content, refusalView(problem)));
  const node = h("section.panel.stack", h("h2", "Webhooks"), h("p.muted", "A webhook tells a chat or an app what happens here, or that it is your turn."), content);
  return { node, load };
}
