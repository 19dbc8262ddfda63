// Handing someone their seat, as a link and a QR code.

import { hrefOf, linkTo } from "../client/address.js";
import { asBlob, request } from "../client/api.js";
import { keepIssuedToken, rememberSeat } from "../client/seats.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { guarded, refusalView } from "../ui/refusal.js";
import { copyBox } from "../ui/sharing.js";
import { gameName } from "../ui/words.js";

const isLoopback = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export async function showInvitation(campaign, name, token) {
  const link = linkTo({ campaign, token });
  const code = h("img.qr", { alt: `QR code of ${name}'s link`, width: 240, height: 240 });
  const { closed } = openDialog(
    `${name}'s seat`,
    code,
    h("div.handout", copyBox("Invitation link", link)),
    h("p.muted", `Whoever has this link is ${name}, so give it to nobody else. If it is lost, the GM can replace it.`),
    isLoopback() &&
      h("p.notice", "This address works only on this computer. For phones, serve with --host 0.0.0.0, and open this page by the computer's network address."),
  );
  try {
    code.src = URL.createObjectURL(await request("v1/qr-codes", { method: "POST", token, json: { text: link }, read: asBlob }));
  } catch (problem) {
    code.replaceWith(problem.status === 401 ? h("p.refusal", "This link has been replaced or revoked.") : refusalView(problem));
  }
  await closed;
  URL.revokeObjectURL(code.src);
}

/** A fork or an import, whose members all have new tokens. The GM's is kept, whether or not they open it now. */
export async function showCopy(title, { id, token, member, members }) {
  const seat = { campaign: id, token, member, name: members.find((one) => one.id === member).name, title, game: "" };
  rememberSeat(seat);
  for (const one of members) keepIssuedToken(id, one.id, one.token);
  const [{ campaigns: [copy] }, { games }] = await Promise.all([request("v1/campaigns", { token }), request("v1/games")]);
  rememberSeat({ ...seat, title: copy.name, game: gameName(games, copy.game), forkedAt: copy.parent?.position });
  const row = (one) => h("li", h("b", one.name), h("button", { onclick: guarded(() => showInvitation(id, one.name, one.token)) }, "Show link"));
  return openDialog(
    title,
    h("p.muted", "Everyone has a new link to it. While this tab stays open, they are also under its Campaign › Members."),
    h("ul.listing.handout", members.map(row)),
    h("a.button.primary", { href: hrefOf({ campaign: id, token }) }, "Open it"),
  );
}
