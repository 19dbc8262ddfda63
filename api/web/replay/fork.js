import { askInDialog } from "../forms/form.js";
import { booleanField, textField } from "../forms/scalars.js";
import { showCopy } from "../screens/invitations.js";
import { h } from "../ui/dom.js";
import { figure } from "../ui/words.js";

export async function fork(campaign, at) {
  const name = textField({ schema: { maxLength: 200 }, label: "Name", placeholder: `${campaign.table.name} (fork)` });
  const description = "Otherwise they are reshuffled, so that the fork gives nothing away.";
  const keep = booleanField({ schema: { description }, label: "Keep the decks in their order" });
  const copy = await askInDialog("Fork the campaign", {
    content: [h("p.muted", `A new campaign goes its own way from event ${figure(at)}. This one stays as it is.`), name.node, keep.node],
    verb: "Fork",
    submit: () => campaign.post("/forks", { at, name: name.read(), keep_order: keep.read() }),
  });
  if (copy) await showCopy("The fork is ready", copy);
}
