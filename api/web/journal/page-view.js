// One page of the journal, and the recaps that a session's report shows.

import { go, hrefOf, linkTo } from "../client/address.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { shareButton } from "../ui/sharing.js";
import { characterName, figure, memberName, when } from "../ui/words.js";
import { editPage } from "./editor.js";
import { proseOf, readersOf } from "./prose.js";

const mayWrite = ({ actions }) => actions.some(({ command }) => command === "write-page");

/** A new page opens once it is saved, unless it is a recap, which its session shows. */
export function writeButton(campaign, label, start = {}) {
  async function write() {
    const page = await editPage(campaign, start);
    if (page && !start.session) go(campaign.place("journal", { page }));
  }
  return mayWrite(campaign) && h("button", { onclick: guarded(write) }, label);
}

const byline = (campaign, page) =>
  h(
    "p.byline.page-byline",
    h("b", memberName(campaign.table, page.author)),
    h("span", when(page.time), page.editor !== page.author && `, revised by ${memberName(campaign.table, page.editor)}`),
    h("span", { class: page.audience !== "table" && "tag" }, readersOf(campaign, page)),
  );

/** With `at`, it is the page as it stood then. */
export function pageView(campaign, page, at) {
  const href = (rest) => hrefOf(campaign.place("journal", { page: page.page, ...rest }));
  const mayRevise = !at && mayWrite(campaign) && (campaign.isGm || page.author === campaign.me.id);
  const earlier = page.revisions.slice(0, -1).reverse();
  return h(
    "article.panel.stack",
    { "aria-label": page.title },
    h("header.stack.tight", h("h2.display", { dir: "auto" }, page.title), byline(campaign, page)),
    proseOf(page),
    h(
      "div.buttons",
      mayRevise && h("button.primary", { onclick: guarded(() => editPage(campaign, page)) }, "Revise"),
      page.session && h("a.button", { href: hrefOf(campaign.place("sessions", { session: page.session })) }, `Session ${page.session}`),
      shareButton("Share this page", linkTo(campaign.place("journal", { page: page.page, at }))),
    ),
    page.character && h("p.hint", `About ${characterName(campaign.table, page.character)}`),
    earlier.length > 0 &&
      h(
        "details.fold",
        h("summary", "Earlier revisions"),
        h("div.buttons", earlier.map((position) => h("a.button", { href: href({ at: position }) }, `As of event ${figure(position)}`))),
      ),
  );
}

export function recapsView(campaign, { session, recaps, recaps_omitted: omitted }) {
  const recap = (page) =>
    h(
      "article.stack.tight",
      { key: page.page },
      h("h3", h("a", { href: hrefOf(campaign.place("journal", { page: page.page })) }, page.title)),
      byline(campaign, page),
      proseOf(page),
    );
  const write = writeButton(campaign, "Write a recap", { title: `Recap of session ${session.number}`, session: session.number });
  return (
    (recaps.length > 0 || write) &&
    h(
      "section.panel.stack",
      { key: "recaps", "aria-label": "Recaps" },
      h("h2", "Recaps"),
      recaps.map(recap),
      omitted > 0 && h("p.hint", `The journal has ${figure(omitted)} more.`),
      h("div.buttons", write),
    )
  );
}
