// Handing someone their seat, as a link and a QR code.

import { hrefOf, linkTo } from "../client/address.js";
import { asBlob, request } from "../client/api.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { guarded } from "../ui/refusal.js";
import { copyBox } from "../ui/sharing.js";

const isLoopback = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

export async function showInvitation(campaign, name, token) {
  const link = linkTo({ campaign, token });
  const code = h("img.qr", { alt: `QR code of ${name}'s link`, width: 240, height: 240 });
  const { closed } = openDialog(
    `${name}'s seat`,
    code,
    copyBox("Invitation link", link),
    h("p.muted", `Whoever has this link is ${name}, so give it to nobody else. If it is lost, the GM can replace it.`),
    isLoopback() &&
      h("p.notice", "This address works only on this computer. For phones, serve with --host 0.0.0.0, and open this page by the computer's network address."),
  );
  code.src = URL.createObjectURL(await request("v1/qr-codes", { method: "POST", token, json: { text: link }, read: asBlob }));
  await closed;
  URL.revokeObjectURL(code.src);
}

/** A fork or an import, whose members all have new tokens. */
export function showCopy(title, { id, token, members }) {
  const row = (member) =>
    h("li", h("b", member.name), h("button", { onclick: guarded(() => showInvitation(id, member.name, member.token)) }, "Show link"));
  openDialog(
    title,
    h("p.muted", "Everyone has a new link to it."),
    h("ul.listing", members.map(row)),
    h("a.button.primary", { href: hrefOf({ campaign: id, token }) }, "Open it"),
  );
}
