// Light or dark: the system's choice, until the reader makes their own.

import { h } from "./dom.js";
import { icon } from "./icons.js";

const KEY = "cardledger.theme";

export function applyTheme() {
  document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? "";
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  if (localStorage.getItem(KEY) && localStorage.getItem(KEY) !== system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, system === "dark" ? "light" : "dark");
  applyTheme();
}

export const themeButton = () =>
  h("button.bare", { "aria-label": "Switch between light and dark", onclick: switchTheme }, icon("theme"));
