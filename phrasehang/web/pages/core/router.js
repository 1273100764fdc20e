/** Shows the screen that the address names. Codes come after the #, which no log records. */
/** @import {Child} from "./html.js" */
/** @import {Screen} from "./visit.js" */
import { ask, greet, inWords } from "./connection.js";
import { heading, linkButton } from "./controls.js";
import { afterDrawing, h, mount } from "./html.js";
import { hello, t } from "./locale.js";
import { closeDialog, complain, notify, overlays } from "./overlays.js";
import { remembered } from "./storage.js";
import { ignoreStrayTaps } from "./taps.js";
import { beginVisit, screens, setAddress } from "./visit.js";

/** @type {{number: number, name: string, draw: (() => Child) | null}} */
let shown = { number: 0, name: "home", draw: null };
let isGreeted = false;

/** The host's link holds a token, which leaves the address before anyone can read it. */
async function signIn() {
  const token = location.hash.match(/^#token=([^&]*)/)?.[1];
  if (token === undefined) return;
  setAddress("");
  isGreeted = false;
  await greet();
  if (hello.isHost) return;
  try {
    /** @type {{key: string}} */
    const { key } = await ask("/host/sign-in", { token });
    remembered.set("host key", key);
  } catch (error) {
    complain(error);
  }
}

/** @param {string} part */
function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

async function open() {
  const signal = beginVisit();
  closeDialog();
  notify("");
  shown = { number: shown.number + 1, name: "loading", draw: null };
  try {
    await signIn();
    if (!isGreeted) await greet();
    isGreeted = true;
    if (signal.aborted) return;
    const [, name = "", ...parts] = location.hash.split("/").map(decoded);
    shown.name = screens.has(name) ? name : "home";
    const draw = await /** @type {Screen} */ (screens.get(shown.name))(...parts);
    if (signal.aborted) return;
    shown.draw = draw;
  } catch (error) {
    if (signal.aborted) return;
    shown = { ...shown, name: "failure", draw: failure(inWords(error)) };
  }
  afterDrawing(() => {
    scrollTo(0, 0);
    if (document.activeElement === document.body) document.querySelector("h1")?.focus();
  });
}

/** @param {string} reason */
function failure(reason) {
  return () => [
    heading(t("That did not work")),
    h("p", {}, reason),
    h("p", {}, linkButton(t("Back to the start"), "", "primary")),
  ];
}

/** @param {HTMLElement} page */
function nameTab(page) {
  const title = page.querySelector("h1")?.textContent;
  document.title = title ? `${title} – phrasehang` : "phrasehang";
  document.documentElement.lang = hello.locale;
}

/**
 * @param {Record<string, Screen>} byName `home` is for an address that names none
 * @param {() => Child} header
 */
export function start(byName, header) {
  for (const [name, screen] of Object.entries(byName)) screens.set(name, screen);
  const page = () => {
    const { number, name, draw } = shown;
    const attributes = { key: number, class: `page ${name}-page`, drawn: nameTab };
    return h("main", attributes, draw ? draw() : h("div", { class: "spinner" }));
  };
  const root = /** @type {Element} */ (document.getElementById("app"));
  mount(root, () => [isGreeted && header(), page(), overlays()], complain);
  ignoreStrayTaps();
  addEventListener("hashchange", open);
  open();
}
