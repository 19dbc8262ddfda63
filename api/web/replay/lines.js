// Events as lines of the log.

import { hrefOf } from "../client/address.js";
import { closeDialogs } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { day, figure, memberName, when } from "../ui/words.js";

/** Events in ascending order, as a list for each command. */
export function commandsOf(events) {
  const commands = [];
  for (const event of events) {
    if (commands.at(-1)?.[0].command.position === event.command.position) commands.at(-1).push(event);
    else commands.push([event]);
  }
  return commands;
}

export const sentenceOf = (event) =>
  h(
    "span.sentence",
    event.superseded ? [h("s", event.text), h("span.tag", "Taken back")] : event.text,
    event.retconned_by && h("span.tag", "Changed since"),
    event.reported && h("span.tag", "Reported"),
  );

export const eventLink = (campaign, at) => h("a", { href: hrefOf(campaign.place("replay", { at })), onclick: closeDialogs }, `event ${figure(at)}`);

// The log has these. Beside a move, they would only crowd it out.
const BOOKKEEPING = ["CardsReported", "DeckShuffled", "SeedsCommitted"];

/** One command's events, in a run of sentences. */
export function said(events) {
  const told = events.filter(({ type }) => !BOOKKEEPING.includes(type));
  return (told.length ? told : events).map(({ text }) => text).join(" ");
}

const occasionOf = ({ session, time }) => `${session ? `Session ${session}` : "Outside a session"} · ${day(time)}`;

/** Events that each link to their moment. If `dated`, they stand under their sessions and days. */
export function storyOf(campaign, events, as, { dated } = {}) {
  const line = (event, index) =>
    h(
      "li",
      { key: event.position },
      dated && (!index || occasionOf(event) !== occasionOf(events[index - 1])) && h("p.byline", h("b", occasionOf(event))),
      h("a.line", { href: hrefOf(campaign.place("replay", { at: event.position, as })) }, h("span.position", figure(event.position)), sentenceOf(event)),
    );
  return h("ol.story", events.map(line));
}

/** A log with the newest command on top, and each command's events in order. */
export function logOf(campaign, events, { select, current }) {
  const line = (event) =>
    h(
      "button.line",
      { key: event.position, "aria-current": event.position === current, onclick: () => select(event) },
      h("span.position", figure(event.position)),
      sentenceOf(event),
    );
  const command = (some) => {
    const [{ actor, time, position }] = some;
    return h("li", { key: position }, h("p.byline", h("b", memberName(campaign.table, actor)), h("time", when(time))), some.map(line));
  };
  return h("ol.log", commandsOf(events).reverse().map(command));
}
