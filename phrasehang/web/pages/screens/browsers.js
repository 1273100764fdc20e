/** The browsers in which the host is signed in. */
/** @import {HostBrowser} from "../types.js" */
import { ask, askOnce, greet, requireHost } from "../core/connection.js";
import { button, heading, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, t } from "../core/locale.js";
import { confirmFirst } from "../core/overlays.js";
import { goInstead } from "../core/visit.js";

// An agent string names the browsers that it imitates too, so the first that matches counts.
const BROWSERS = {
  Edg: "Edge",
  OPR: "Opera",
  Firefox: "Firefox",
  Chrome: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = {
  Android: "Android",
  iPhone: "iPhone",
  iPad: "iPad",
  Windows: "Windows",
  Mac: "Mac",
  CrOS: "ChromeOS",
  Linux: "Linux",
};

/** @param {string} agent */
function nameOf(agent) {
  const names = [BROWSERS, SYSTEMS].map(
    (table) => Object.entries(table).find(([sign]) => agent.includes(sign))?.[1],
  );
  return names.filter(Boolean).join(", ") || t("An unknown browser");
}

export async function browsers() {
  requireHost();
  /** @type {() => Promise<{browsers: HostBrowser[]}>} */
  const load = () => ask("/host/browsers");
  let state = await load();

  /** @param {HostBrowser | null} browser or all of them */
  function signOut(browser) {
    const act = async () => {
      await askOnce("/host/sign-out", { id: browser?.id ?? null });
      await greet();
      if (hello.isHost) state = await load();
      else goInstead("");
    };
    const question = browser ? t("Sign out this browser?") : t("Sign out every browser?");
    confirmFirst(
      question,
      t("Sign out"),
      act,
      t("To sign in again, open the link that phrasehang prints when it starts."),
    );
  }

  /** @param {HostBrowser} browser */
  function line(browser) {
    const { id, agent, signedIn, isThis } = browser;
    const date = new Date(signedIn * 1000).toLocaleString(hello.locale, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    return h(
      "li",
      { key: id, class: "card row spread" },
      h(
        "div",
        {},
        verbatim(nameOf(agent), {}, "b"),
        isThis && ` · ${t("this one")}`,
        h("p", { class: "faint" }, date),
      ),
      button(t("Sign out"), () => signOut(browser)),
    );
  }

  return () => [
    heading(t("The host's browsers")),
    h("ul", { class: "stack" }, state.browsers.map(line)),
    h(
      "p",
      {},
      button(t("Sign out all"), () => signOut(null), { class: "danger" }),
    ),
  ];
}
