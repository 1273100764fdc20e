/** Small parts that the teacher's and the pupil's screens share. */
/** @import {Child} from "../core/html.js" */
/** @import {ClassSheet, Erased, Lesson, LessonSheet, Mark, Pupil} from "../types.js" */
import { ask } from "../core/connection.js";
import { bar, button, icon, linkButton, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, languageName, t, tc, tn } from "../core/locale.js";
import { notify, openDialog } from "../core/overlays.js";
import { copyable, download } from "../core/sharing.js";
import { ICONS } from "../parts/icons.js";
import { invitation, sharingNote } from "../parts/invitation.js";

export const timeZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone ?? "UTC";

/** @param {string | number} day as YYYY-MM-DD, or a time in seconds */
export function dayInWords(day) {
  const date = new Date(typeof day === "string" ? `${day}T12:00` : day * 1000);
  const year = date.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const words = date.toLocaleDateString(hello.locale, { day: "numeric", month: "long", year });
  return words.replace(" ", "\u00a0"); // a line does not break after the day or the month
}

/** @param {string} day */
export const dueBy = (day) => t("Due by {date}", { date: dayInWords(day) });
/** @param {number} count */
export const entryCount = (count) => tn("{count} entry", "{count} entries", count);
/** @param {number} count */
export const pupilCount = (count) => tn("{count} pupil", "{count} pupils", count);

/** @param {...(string | false | null)} facts */
export const dotted = (...facts) => facts.filter(Boolean).join(" · ");

/** @param {Lesson} lesson @param {number} entries */
export function factsOf({ language, direction, accents, due }, entries) {
  return dotted(
    entryCount(entries),
    languageName(language),
    direction === "both" && t("Both ways"),
    accents === "strict" && t("Strict accents"),
    due && dueBy(due),
  );
}

/** @template {{name: string}} Named @param {Named[]} pupils */
export function byName(pupils) {
  const { compare } = new Intl.Collator(hello.locale, { numeric: true });
  return [...pupils].sort((one, other) => compare(one.name, other.name));
}

/** @typedef {{id: number, code: string, name: string}} Member */

/** @param {Pupil[]} pupils @returns {Member[]} */
export function rosterOf(pupils) {
  return byName(pupils.map(([id, , code, name]) => ({ id, code, name })));
}

/** The way up from a screen. @param {Child} label @param {string} path */
export function upTo(label, path) {
  return h("a", { class: "up unprinted", href: `#/${path}` }, icon(ICONS.back), label);
}

/** @param {string} path @param {string} title @param {...Child} about */
export function lessonDoor(path, title, ...about) {
  return h(
    "a",
    { key: path, class: "door lesson-door", href: `#/${path}` },
    h("span", { class: "sign" }, icon(ICONS.book)),
    h("span", {}, verbatim(title, {}, "b"), " ", about),
  );
}

/** A wide table scrolls in its own frame. @param {string} label @param {Child} table */
export function scrolling(label, table, looks = "") {
  const region = { class: `scrolls ${looks}`, tabindex: 0, role: "region", "aria-label": label };
  return h("div", region, table);
}

/** @param {Child} label */
export const columnHeading = (label) => h("th", { scope: "col" }, label);

export const lateTag = () => h("span", { class: "tag owed" }, tc("homework", "Late"));

/** @param {Pick<Mark, "status" | "isLate">} mark */
export function statusOf({ status, isLate }) {
  const names = {
    finished: isLate ? t("Finished late") : tc("homework", "Finished"),
    begun: tc("homework", "Begun"),
    "not begun": tc("homework", "Not begun"),
  };
  const isOwed = isLate && status !== "finished";
  const looks = isLate && !isOwed ? "belated" : status.replace(" ", "-");
  return [h("span", { class: `tag ${looks}` }, names[status]), isOwed && [" ", lateTag()]];
}

/** @param {{solved: number, tasks: number}} progress */
export function solvedShare({ solved, tasks }) {
  return h("span", { class: "share" }, bar(solved / tasks), `${solved}/${tasks}`);
}

/** @param {boolean} isErasing */
export function erasingNote(isErasing) {
  const text = t(
    "What you erased is not off the disk yet: the file is in use, or the disk is full. The server keeps trying, and this note goes when it is done.",
  );
  return isErasing && h("p", { class: "card warning", role: "status" }, text);
}

/** @param {string} path @param {object} [body] */
export async function erase(path, body = {}) {
  /** @type {Erased} */
  const { isGone } = await ask(path, body);
  if (isGone) notify(t("Erased from the disk."));
}

/** @param {ClassSheet | LessonSheet} sheet @param {string} code @param {string} screen */
export function invitationTo({ link, itsClass }, code, screen) {
  return h(
    "div",
    { class: "stack inviting" },
    sharingNote(),
    !itsClass.isOpen && h("p", {}, t("Each pupil signs in with the code on their card.")),
    invitation(link, code),
    copyable(t("The link for your pupils"), link.url),
    linkButton(t("Show it on the whole screen"), screen),
  );
}

/** @typedef {{label: string, path: string, endings?: string[]}} Table */

/** @param {string} title of the files @param {Table[]} tables */
export function offerDownloads(title, tables) {
  const query = `?timeZone=${encodeURIComponent(timeZone())}`;
  /** @param {Table} table */
  const line = ({ label, path, endings = ["xlsx", "csv"] }) => {
    const buttons = endings.map((ending) => {
      const name = `${title} (${path.split("/").at(-1)}).${ending}`;
      const format = h("span", { translate: "no" }, ending === "csv" ? "CSV" : "Excel");
      return button(format, () => download(`${path}.${ending}${query}`, name), { class: "small" });
    });
    const group = { class: "download", role: "group", "aria-label": label };
    return h("div", group, h("span", {}, label), buttons);
  };
  openDialog(t("Download"), () => tables.map(line));
}

/** One page of a long list, and the buttons that turn it. */
export class Pager {
  /** @param {number} size */
  constructor(size) {
    this.size = size;
    this.start = 0;
  }

  /** @template Item @param {Item[]} items */
  pageOf(items) {
    if (this.start >= items.length) this.turnTo(items.length - 1);
    return items.slice(this.start, this.start + this.size);
  }

  /** @param {number} place of an item that is to show */
  turnTo(place) {
    this.start = Math.max(0, place - (place % this.size));
  }

  /** @param {string} label @param {number} total */
  draw(label, total) {
    const end = Math.min(this.start + this.size, total);
    /** @param {string} name @param {string} sign @param {number} place */
    const turner = (name, sign, place) =>
      button(icon(sign), () => this.turnTo(place), {
        class: "small",
        "aria-label": name,
        disabled: place < 0 || place >= total,
      });
    return (
      total > this.size &&
      h(
        "div",
        { class: "row pager", role: "group", "aria-label": label },
        turner(t("Previous page"), ICONS.back, this.start - 1),
        h("span", { role: "status" }, `${label} ${this.start + 1}–${end} / ${total}`),
        turner(t("Next page"), ICONS.forward, end),
      )
    );
  }
}
