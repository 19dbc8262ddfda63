// Starts the page, and shows the screen that the address names.

import { startKeeping } from "./check/keeper.js";
import { address, rewrite } from "./client/address.js";
import { backOff, coalesced } from "./client/api.js";
import { Campaign } from "./client/campaign.js";
import { forgetSeat, rememberCreator, rememberDemo, rememberHost, rememberSeat, sitDown, tokenFor } from "./client/seats.js";
import { campaignFrame } from "./screens/frame.js";
import { showLobby } from "./screens/lobby.js";
import { sharedScreen } from "./screens/shared.js";
import { closeDialogs } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { refusalView } from "./ui/refusal.js";
import { applyTheme } from "./ui/theme.js";

const page = document.getElementById("page");
let seated = null;
let failures = 0;

/** Take any token out of the address, so that the address is safe to share. */
function arrive() {
  const { demo, host, create, token, ...place } = address();
  if (demo) rememberDemo(demo);
  if (host) rememberHost(host);
  if (create) rememberCreator(create);
  if (token && place.campaign) sitDown(place.campaign, token);
  if (demo || host || create || token) rewrite(place);
  return place;
}

async function sit(id, token) {
  const campaign = await Campaign.open(id, token);
  const { me, table, game } = campaign;
  if (me.scope === "public") return { campaign, show: sharedScreen(page, campaign) };
  // A narrower key is an app's, and no seat to come back to.
  if (me.scope === "full") rememberSeat({ campaign: id, token, member: me.id, key: me.key, name: me.name, title: table.name, game: game.name, forkedAt: table.parent?.position });
  startKeeping(campaign);
  return { campaign, show: campaignFrame(page, campaign) };
}

const route = coalesced(async () => {
  const place = arrive();
  const token = place.campaign && tokenFor(place.campaign);
  closeDialogs();
  if (seated?.campaign.id !== place.campaign || seated?.campaign.token !== token) {
    seated?.campaign.close();
    seated = null;
  }
  if (!token) {
    const notice = "This browser has no seat at that campaign. Open the invitation from your GM, then this link again.";
    return showLobby(page, place.campaign && h("p.notice", notice));
  }
  try {
    seated ??= await sit(place.campaign, token);
  } catch (problem) {
    if (problem.status === 401) forgetSeat(place.campaign, token);
    if (problem.passing) backOff(failures++).then(() => !seated && address().campaign === place.campaign && route());
    return showLobby(page, refusalView(problem));
  }
  failures = 0;
  seated.show(place);
});

applyTheme();
addEventListener("hashchange", route);
route();
