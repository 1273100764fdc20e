/** How others get in: a QR code, an address and a code, to be read from the back of a room. */
/** @import {Link} from "../types.js" */
import { verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { isLocalOnly } from "../core/sharing.js";

const QUIET_MODULES = 4; // the margin that a scanner needs

/** @param {Link} link */
export function qrCode({ url, modules }) {
  const side = modules.length + 2 * QUIET_MODULES;
  const runs = modules.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  const viewBox = [-QUIET_MODULES, -QUIET_MODULES, side, side].join(" ");
  return h(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("QR code"), "data-link": url },
    h("path", { d: runs.join("") }),
  );
}

/** As a person would type it. @param {Link} link */
export function addressOf({ url }) {
  return url.split("/#")[0].replace("http://", "");
}

/** @param {Link} link @param {string} code */
export function invitation(link, code) {
  return h(
    "div",
    { class: "invitation card" },
    qrCode(link),
    h("p", {}, t("Scan it, or go to this address and type the code:")),
    verbatim(addressOf(link), { class: "address" }, "p"),
    verbatim(code, { class: "join-code", "--symbols": code.length }, "p"),
  );
}

/** For the host, while no other device can reach the server. */
export function sharingNote() {
  const text = t("Only this computer can join. To let phones in, start again with:");
  const command = verbatim("phrasehang web --share", {}, "code");
  return isLocalOnly() && h("p", { class: "card warning sharing-note" }, text, " ", command);
}
