/** Shows the screen that the address names. Codes come after the #, which no log records. */
/** @import {Visit} from "./types.js" */
import { button, describe, fill, h, heading, notify, select } from "./dom.js";
import { hello, languageName, remembered, t } from "./locale.js";
import { help, stump } from "./screens/advice.js";
import { fiction } from "./screens/fiction.js";
import { home, records } from "./screens/home.js";
import { newRoom, projector } from "./screens/hosting.js";
import { lesson } from "./screens/lesson.js";
import { newLesson } from "./screens/new-lesson.js";
import { daily, dare, duel } from "./screens/play.js";
import { room } from "./screens/room.js";
import { invite, results, worksheet } from "./screens/teaching.js";

/** @type {Map<string, (visit: Visit) => unknown>} */
const SCREENS = new Map(
  Object.entries({
    duel,
    daily,
    dare,
    fiction,
    stump,
    help,
    records,
    room,
    host: newRoom,
    screen: projector,
    lesson,
    teach: newLesson,
    results,
    invite,
    worksheet,
  }),
);

let leaving = new AbortController();

async function show() {
  leaving.abort();
  leaving = new AbortController();
  const { signal } = leaving;
  const [, name = "", ...rest] = location.hash.split("/");
  const page = h("div", { class: `page ${SCREENS.has(name) ? name : "home"}-page` });
  document.querySelector("dialog")?.close();
  document.getElementById("main")?.replaceChildren(page);
  notify("");
  scrollTo(0, 0);
  try {
    const shown = (SCREENS.get(name) ?? home)({ page, code: rest.join("/"), signal });
    if (!page.contains(document.activeElement)) page.querySelector("h1")?.focus();
    await shown;
  } catch (error) {
    if (signal.aborted) return;
    const back = h("a", { class: "button", href: "#/" }, t("Back to the start"));
    fill(page, heading(t("That did not work")), h("p", {}, describe(error)), h("p", {}, back));
  }
}

function showTools() {
  const root = document.documentElement;
  root.lang = hello.locale;
  root.dataset.theme = remembered.get("theme");
  const locales = select(
    hello.locales.map((code) => [code, languageName(code, code)]),
    hello.locale,
  );
  locales.ariaLabel = t("Language of the pages");
  locales.addEventListener("change", () => {
    remembered.set("locale", locales.value);
    location.reload();
  });
  const switchTheme = () => {
    const usual = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme || usual) === "dark" ? "light" : "dark";
    remembered.set("theme", root.dataset.theme);
  };
  const theme = button("◐", switchTheme, { "aria-label": t("Light or dark") });
  document.getElementById("tools")?.append(locales, theme);
}

showTools();
addEventListener("hashchange", show);
show();
