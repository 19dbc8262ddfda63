// The table at any moment of the past.

import { hrefOf, linkTo, numberIn, rewrite } from "../client/address.js";
import { keptReading } from "../client/reading.js";
import { dispute, showEvent } from "../replay/event-dialog.js";
import { sentenceOf } from "../replay/lines.js";
import { logPanel } from "../replay/log.js";
import { commandAfter, commandBefore, readMoment } from "../replay/moments.js";
import { timeline } from "../replay/timeline.js";
import { stashView } from "../table/belongings.js";
import { boardView } from "../table/board.js";
import { characterPanel } from "../table/character.js";
import { Scene } from "../table/scene.js";
import { fill, h, patch } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { shareButton } from "../ui/sharing.js";
import { figure, memberName, when } from "../ui/words.js";

// Safari refuses more than a hundred changes of address in ten seconds.
const ADDRESS_PAUSE = 150;

/** The moment that an address names, as far as this reader may have it, and a `notice` of what they get instead. */
function momentIn({ table, me, isGm }, place) {
  const at = numberIn(place.at);
  const member = table.members.find(({ id }) => id === place.as);
  const mayLook = !place.as || place.as === "public" || member?.id === me.id || (member && isGm);
  const whose = member ? `This link is to ${member.name}'s view, which only they and the GM can open.` : "This link is to the view of someone who is not at this table.";
  const notices = [place.at && !(at <= table.head) && "This link names no event of this campaign, so here is the latest.", !mayLook && `${whose} Here is the moment as you saw it.`];
  return { at: at ?? table.head, as: mayLook && place.as !== me.id ? place.as : undefined, notice: notices.filter(Boolean).join(" ") };
}

export function replayScreen(root, campaign) {
  const moment = { at: null, as: undefined };
  const [heading, stage, eyes, notices] = [h("div.moment"), h("div.stage"), h("div"), h("div.notices", { role: "status" })];
  const scrubber = timeline(campaign, seek);
  const log = logPanel(campaign, seek);
  let steps = Promise.resolve();
  let pause = null;
  let addressed = null;

  async function read() {
    const wanted = { ...moment };
    const { table, before, events } = await readMoment(campaign, wanted);
    const scene = new Scene(campaign, table, { before, moment: wanted });
    patch(heading, headline(table, wanted));
    patch(stage, caption(events, wanted), boardView(scene), h("div.roster", Object.keys(table.characters).map((id) => characterPanel(scene, id))), stashView(scene));
    if (wanted.at === moment.at) log.show(wanted);
  }
  const load = keptReading(campaign, root, read, (problem) => patch(stage, refusalView(problem)));

  function seek(position) {
    if (position !== moment.at) fill(notices);
    moment.at = Math.max(1, Math.min(position, campaign.table.head));
    scrubber.show(moment.at);
    clearTimeout(pause);
    pause = setTimeout(() => {
      if (!root.isConnected || location.hash !== addressed) return;
      rewrite(campaign.place("replay", moment));
      addressed = location.hash;
    }, ADDRESS_PAUSE);
    load();
  }

  function step(forward, byCommand) {
    const move = async () => seek(byCommand ? await (forward ? commandAfter : commandBefore)(campaign, moment.at) : moment.at + (forward ? 1 : -1));
    steps = steps.then(guarded(move));
  }

  const headline = (table, { at, as }) => [
    h("h2", h("span.tag", at < campaign.table.head ? "The past" : "The latest"), `Event ${figure(at)} of ${figure(campaign.table.head)}`),
    h("p", when(table.time), as && ` · as ${as === "public" ? "anyone" : memberName(campaign.table, as)} saw it`),
  ];

  function caption(events, shown) {
    const last = events.at(-1);
    const mayDispute = campaign.actions.some((action) => action.command === "open-dispute");
    return h(
      "section.caption",
      { "aria-label": "What happened" },
      h("div", { "aria-live": "polite" }, events.map((event) => h("p", { class: event === last && "latest" }, sentenceOf(event)))),
      h(
        "div.buttons",
        mayDispute && h("button", { onclick: guarded(() => dispute(campaign, last)) }, "Dispute this"),
        last.type === "PageWritten" && last.data.title && h("a.button", { href: hrefOf(campaign.place("journal", { page: last.data.page, at: last.position })) }, "Read it"),
        h("button", { onclick: () => showEvent(campaign, last) }, "Rules and more"),
        shareButton("Share", linkTo(campaign.place("replay", shown))),
      ),
    );
  }

  function drawViewpoints() {
    const others = campaign.isGm ? campaign.table.members.filter(({ id }) => id !== campaign.me.id) : [];
    const onchange = ({ target }) => {
      moment.as = target.value || undefined;
      seek(moment.at);
    };
    const option = (value, label) => h("option", { value, selected: value === moment.as }, label);
    patch(eyes, h("select", { "aria-label": "Viewpoint", onchange }, option("", "As you see it"), others.map(({ id, name }) => option(id, `As ${name} saw it`)), option("public", "As anyone saw it")));
  }

  function onKey(event) {
    if (!root.isConnected) return removeEventListener("keydown", onKey);
    const forward = { ArrowLeft: false, ArrowRight: true }[event.key];
    // A menu keeps ↑ and ↓, so that ← and → still step after a choice from it.
    const busy = event.target.closest("dialog, input:not([type=range])") || event.altKey || event.metaKey || event.ctrlKey;
    if (forward === undefined || busy) return;
    event.preventDefault();
    step(forward, event.shiftKey);
  }
  addEventListener("keydown", onKey);

  const stepper = (name, label, ...how) => h("button", { "aria-label": label, title: label, onclick: () => step(...how) }, icon(name));
  fill(
    root,
    h(
      "div.columns.past",
      h(
        "div.main",
        h(
          "section.scrubber",
          { "aria-label": "Timeline" },
          h(
            "header",
            heading,
            h(
              "div.steps",
              stepper("far-back", "Previous command (Shift+←)", false, true),
              stepper("back", "Previous event (←)", false),
              stepper("forward", "Next event (→)", true),
              stepper("far-forward", "Next command (Shift+→)", true, true),
              h("a.button", { href: hrefOf(campaign.place("table")) }, "Back to now"),
            ),
          ),
          scrubber.node,
        ),
        h("div.toolbar", eyes, scrubber.tools),
        notices,
        stage,
      ),
      h("div.side", log.node),
    ),
  );

  return (place) => {
    // While the reader drags, the address is behind the moment, and must not pull it back.
    if (location.hash !== addressed) {
      const { notice, ...named } = momentIn(campaign, place);
      Object.assign(moment, named);
      fill(notices, notice && h("p.notice", notice));
    }
    addressed = location.hash;
    drawViewpoints();
    seek(moment.at);
  };
}
