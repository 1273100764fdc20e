/** Links for a friend: a dare, or the result that goes back to its maker. */
/** @import {View} from "../types.js" */
import { ask } from "../core/connection.js";
import { form, submitButton } from "../core/controls.js";
import { h } from "../core/html.js";
import { t } from "../core/locale.js";
import { openDialog } from "../core/overlays.js";
import { copyable, isLocalOnly, linkTo } from "../core/sharing.js";
import { remembered } from "../core/storage.js";
import { nameField } from "./choices.js";

/** A link is offered only while the form still says what it was made from. */
export class LinkMaker {
  /** @param {"dare" | "reply"} screen @param {string} path @param {() => object} body */
  constructor(screen, path, body) {
    this.screen = screen;
    this.path = path;
    this.body = body;
    this.made = { from: "", code: "" };
  }

  async make() {
    const body = this.body();
    /** @type {{code: string}} */
    const { code } = await ask(this.path, body);
    this.made = { from: JSON.stringify(body), code };
  }

  draw() {
    if (this.made.from !== JSON.stringify(this.body())) return submitButton(t("Make the link"));
    return h(
      "div",
      {
        class: "stack",
        role: "group",
        "aria-label": t("The link is ready."),
        tabindex: -1,
        autofocus: true,
      },
      copyable(t("The link for your friend"), linkTo(`${this.screen}/${this.made.code}`)),
      isLocalOnly() &&
        h(
          "p",
          {},
          t(
            "This link opens only on this computer. A friend with phrasehang can paste it as a code.",
          ),
        ),
      this.screen === "dare" &&
        h("p", { class: "faint" }, t("A glance cannot read the phrase, but it is not encrypted.")),
    );
  }
}

/** @param {View} view a finished game @param {boolean} isReply */
export function offerLink({ key }, isReply) {
  const state = { name: remembered.get("name"), isReply };
  const link = new LinkMaker(isReply ? "reply" : "dare", `/games/${key}/code`, () => ({
    ...state,
  }));
  const about = isReply
    ? t("Your friend opens the link, and sees your game.")
    : t("Your friend gets this puzzle, and duels your game.");
  openDialog(isReply ? t("Send your result back") : t("Dare a friend"), () =>
    form(() => link.make(), h("p", {}, about), nameField(state), link.draw()),
  );
}
