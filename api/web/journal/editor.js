// The form for writing or revising a page. What is typed outlives the form, until the page is saved.

import { Problem } from "../client/api.js";
import { askInDialog } from "../forms/form.js";
import { perform } from "../play/perform.js";
import { fill, h } from "../ui/dom.js";
import { byName, characterName, counted, memberName } from "../ui/words.js";
import { proseOf, readersOf } from "./prose.js";

function field(label, control, hint) {
  control.id = `page-${label.replaceAll(" ", "-")}`;
  return h("div.field", h("label.label", { for: control.id }, label), control, hint && h("p.hint", hint));
}

function audienceField({ table, me, isGm }, page) {
  const chosen = Array.isArray(page.audience) ? page.audience : null;
  const option = (value, label) =>
    h("label.option", h("input.unseen", { type: "radio", name: "audience", value, checked: value === (chosen ? "chosen" : page.audience) }), h("span.chip", label));
  const others = table.members.filter(({ id, revoked }) => id !== me.id && id !== page.author && (!revoked || chosen?.includes(id)));
  const boxes = others.map(({ id }) => h("input", { type: "checkbox", value: id, checked: chosen?.includes(id) }));
  const members = h("div", { hidden: !chosen }, others.map(({ name }, index) => h("label.check", boxes[index], name)));
  const node = h(
    "fieldset.field",
    { onchange: () => (members.hidden = kind() !== "chosen") },
    h("legend.label", "Who may read it"),
    h("div.options", option("table", "The whole table"), option("gm", isGm ? "The GM" : "You and the GM"), option("chosen", "Chosen members")),
    members,
    page.page && h("p.hint", "New readers get the page as you save it now, and none of its earlier revisions."),
  );
  const kind = () => node.querySelector("[name=audience]:checked").value;
  return { node, value: () => (kind() === "chosen" ? boxes.filter((box) => box.checked).map((box) => box.value) : kind()) };
}

function characterMenu(table, chosen) {
  const ids = [...new Set([...Object.keys(table.characters), chosen])].filter((id) => id && id !== "gm");
  const entries = ids.map((id) => ({ id, name: characterName(table, id) })).sort(byName);
  return h("select", h("option", { value: "" }, "Nobody"), entries.map(({ id, name }) => h("option", { value: id, selected: id === chosen }, name)));
}

/** `saved` is the page to revise, or what a new one starts with. Gives the page's number, or undefined if dismissed. */
export function editPage(campaign, saved = {}) {
  const slot = `cardledger.page.${campaign.id}.${campaign.me.id}.${saved.page ?? `new.${saved.session}`}`;
  const unsent = JSON.parse(sessionStorage.getItem(slot));
  const page = { title: "", text: "", audience: "table", ...saved, ...unsent };
  const limits = campaign.command("write-page").schema.properties;
  const title = h("input", { required: true, maxlength: limits.title.maxLength, value: page.title, dir: "auto" });
  // It has no `maxlength`, which would cut a pasted text short in silence.
  const text = h("textarea", { rows: 10, dir: "auto" }, page.text);
  const audience = audienceField(campaign, page);
  const session = h("input", { type: "number", min: 1, value: page.session });
  const character = characterMenu(campaign.table, page.character);
  const notice = h("div.stack.tight", unsent && h("p.notice", "This is what you typed earlier, and did not save. ", h("button", { onclick: discard }, "Discard it")));
  let { revision } = page;

  const typed = () => ({
    revision,
    title: title.value,
    text: text.value,
    audience: audience.value(),
    session: session.valueAsNumber || null,
    character: character.value || null,
  });
  const keep = () => sessionStorage.setItem(slot, JSON.stringify(typed()));

  function discard() {
    sessionStorage.removeItem(slot);
    notice.closest("dialog").close();
  }

  async function showTheirs() {
    const theirs = await campaign.get(`/pages/${page.page}`);
    revision = theirs.revision;
    fill(notice, h("details.fold", { open: true }, h("summary", "The page as it is now"), h("h3", theirs.title), proseOf(theirs), h("p.hint", readersOf(campaign, theirs))));
    const detail = `${memberName(campaign.table, theirs.editor)} revised this page meanwhile. Theirs is shown above. Save again to put yours in its place.`;
    throw new Problem({ status: 409, detail });
  }

  async function submit() {
    const excess = [...text.value].length - limits.text.maxLength;
    if (excess > 0) throw new Problem({ status: 422, detail: `The text is ${counted(excess, "character")} too long. Put some on another page.` });
    const { events } = await perform(campaign, "write-page", { page: page.page, ...typed() }).catch((problem) => {
      if (problem.code !== "page-changed") throw problem;
      return showTheirs();
    });
    sessionStorage.removeItem(slot);
    return events[0].data.page;
  }

  const content = h(
    "div.stack",
    { oninput: keep },
    field("Title", title),
    field("Text", text, "In Markdown: **bold**, *italic*, # a heading, - a list."),
    audience.node,
    h("div.fields.pair", field("Recap of session", session), field("About", character)),
    notice,
  );
  if (unsent) content.prepend(notice);
  return askInDialog(page.page ? "Revise the page" : "Write a page", { content, verb: "Save", submit });
}
