/** The bar above every screen, with the rules and the browser's own settings. */
import { greet } from "../core/connection.js";
import { button, field, icon, linkButton, select } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, languageName, t } from "../core/locale.js";
import { openDialog } from "../core/overlays.js";
import { remembered } from "../core/storage.js";
import { hasScreen } from "../core/visit.js";
import { ICONS } from "./icons.js";
import { showRules } from "./rules.js";

const prefersDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme() {
  const usual = prefersDark.matches ? "dark" : "light";
  document.documentElement.dataset.theme = remembered.get("theme") || usual;
}

export function followTheme() {
  applyTheme();
  prefersDark.addEventListener("change", applyTheme);
}

/** With no reload, which would end a lesson in a platform, or one that cannot be stored. */
async function changeLanguage() {
  await greet();
  showSettings();
}

function showSettings() {
  const picture = remembered.get("picture") || "flower";
  const chosen = { locale: hello.locale, theme: remembered.get("theme"), picture };
  /** @param {keyof chosen} name @param {string[][]} options @param {() => void} [apply] */
  const setting = (name, options, apply) =>
    select(chosen, name, options, { input: () => (remembered.set(name, chosen[name]), apply?.()) });
  const locales = hello.locales.map((code) => [code, languageName(code, code)]);
  const themes = [
    ["", t("As the device has it")],
    ["light", t("Light")],
    ["dark", t("Dark")],
  ];
  const pictures = [
    ["flower", t("A flower")],
    ["gallows", t("A gallows")],
  ];
  openDialog(t("Settings"), () => [
    field(t("Language of the pages"), setting("locale", locales, changeLanguage)),
    field(t("Theme"), setting("theme", themes, applyTheme)),
    field(t("Picture"), setting("picture", pictures)),
    hello.isHost && linkButton(t("The host's browsers"), "browsers"),
  ]);
}

export function header() {
  const named = (/** @type {string} */ name) => ({
    class: "button quiet",
    "aria-label": name,
    title: name,
  });
  return h(
    "header",
    { class: "top" },
    h(
      "a",
      { class: "brand", href: "#/", translate: "no" },
      icon(ICONS.home),
      "phrase",
      h("span", {}, "hang"),
    ),
    h(
      "nav",
      {},
      button(icon(ICONS.question), showRules, named(t("How to play"))),
      hasScreen("records") &&
        h("a", { href: "#/records", ...named(t("Your records")) }, icon(ICONS.chart)),
      button(icon(ICONS.sliders), showSettings, named(t("Settings"))),
    ),
  );
}
