/** A lesson's entries as a table, in which they are changed, added, moved and removed. */
/** @import {Entry} from "../types.js" */
import { button, icon, textInput } from "../core/controls.js";
import { afterDrawing, h } from "../core/html.js";
import { t } from "../core/locale.js";
import { notify } from "../core/overlays.js";
import { ICONS } from "../parts/icons.js";
import { isLetter } from "../parts/tiles.js";
import { Pager } from "./common.js";
import { MOST_ENTRIES, roleNames, tooManyEntries } from "./list-notes.js";

const ROWS_A_PAGE = 50;
const [LONGEST_PHRASE, TOO_LONG_A_WORD] = [200, /\p{L}{65}/u];

/** @param {Entry} entry */
const isBlank = ({ phrase, clue, category }) => !(phrase + clue + category).trim();

/** Why it cannot be played, if it cannot. @param {Entry} entry */
function faultOf(entry) {
  const characters = [...entry.phrase];
  if (isBlank(entry)) return "";
  if (!characters.some(isLetter)) return t("There are no letters to guess.");
  if (characters.includes("_")) return t("A phrase cannot hold _, which stands for a blank.");
  const isTooLong = characters.length > LONGEST_PHRASE || TOO_LONG_A_WORD.test(entry.phrase);
  return isTooLong ? t("That text is too long.") : "";
}

export class EntryTable {
  /** @param {Entry[]} entries it changes them in place */
  constructor(entries) {
    this.entries = entries;
    this.pager = new Pager(ROWS_A_PAGE);
    /** @type {WeakMap<Entry, number>} */
    this.keys = new WeakMap();
    this.lastKey = 0;
    /** Each with the place that it had. @type {[number, Entry][]} */
    this.removed = [];
    /** @type {Entry | null} */
    this.dragged = null;
    this.showsFaults = false;
  }

  /** The entries to save. If one cannot be played, it is pointed out, and there are none. */
  checked() {
    const faulty = this.entries.find(faultOf);
    const filled = this.entries.filter((entry) => !isBlank(entry));
    this.showsFaults = Boolean(faulty);
    if (faulty) this.focus(faulty, "input");
    else if (filled.length === 0) notify(t("A lesson needs at least one entry."));
    else if (filled.length > MOST_ENTRIES) notify(tooManyEntries());
    else return filled;
    return null;
  }

  /** @param {Entry[]} entries */
  append(entries) {
    this.entries.push(...entries);
    this.focus(entries[0], "input");
  }

  addBlank() {
    this.append([{ phrase: "", clue: "", category: "", id: 0 }]);
  }

  /** @param {Entry} entry @param {number} place */
  move(entry, place) {
    if (place < 0 || place >= this.entries.length) return;
    this.entries.splice(this.entries.indexOf(entry), 1);
    this.entries.splice(place, 0, entry);
  }

  /** @param {number} place */
  remove(place) {
    const [entry] = this.entries.splice(place, 1);
    if (!isBlank(entry)) this.removed.push([place, entry]);
    const neighbour = this.entries[place] ?? this.entries.at(-1);
    if (neighbour) this.focus(neighbour, ".remove");
  }

  restore() {
    const [place, entry] = /** @type {[number, Entry]} */ (this.removed.pop());
    this.entries.splice(place, 0, entry);
    this.focus(entry, "input");
  }

  /** @param {Entry} entry @param {string} control a selector within its row */
  focus(entry, control) {
    this.pager.turnTo(this.entries.indexOf(entry));
    const selector = `#entry-${this.keyOf(entry)} ${control}`;
    afterDrawing(() =>
      /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus(),
    );
  }

  /** @param {Entry} entry */
  keyOf(entry) {
    if (!this.keys.has(entry)) this.keys.set(entry, ++this.lastKey);
    return this.keys.get(entry);
  }

  draw() {
    const { phrase, hint, category } = roleNames();
    const rows = this.pager
      .pageOf(this.entries)
      .map((entry, n) => this.row(entry, this.pager.start + n));
    const labels = ["", phrase, hint, category].map((label) => h("span", {}, label));
    return [
      h("div", { class: "entry entry-labels", "aria-hidden": true }, labels),
      h("ol", { class: "entries" }, rows),
      this.pager.draw(t("Entries"), this.entries.length),
    ];
  }

  /** @param {Entry} entry @param {number} place */
  row(entry, place) {
    const [key, number, names] = [this.keyOf(entry), place + 1, roleNames()];
    const fault = this.showsFaults && faultOf(entry);
    /** Enter goes on to the next entry, and does not save. @param {KeyboardEvent} event */
    const keydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      event.preventDefault();
      if (this.entries[number]) this.focus(this.entries[number], "input");
      else if (!isBlank(entry)) this.addBlank();
    };
    /** @param {string} name @param {string} label */
    const cell = (name, label, more = {}) =>
      textInput(entry, name, {
        class: `cell-${name}`,
        placeholder: label,
        "aria-label": `${label} ${number}`,
        keydown,
        ...more,
      });
    /** @param {string} looks @param {string} sign @param {string} label @param {() => void} act */
    const tool = (looks, sign, label, act) =>
      button(icon(sign), act, { class: `quiet ${looks}`, "aria-label": label, title: label });
    /** @param {number} step @param {string} control */
    const shift = (step, control) => () => (
      this.move(entry, place + step),
      this.focus(entry, control)
    );
    /** @param {DragEvent} event */
    const dragstart = (event) => {
      event.dataTransfer?.setData("application/x-entry", String(key));
      this.dragged = entry;
    };
    const dropping = {
      dragover: (/** @type {DragEvent} */ event) => this.dragged && event.preventDefault(),
      drop: () => this.dragged && this.move(this.dragged, place),
    };
    const dragging = { draggable: "true", dragstart, dragend: () => (this.dragged = null) };
    return h(
      "li",
      {
        key,
        id: `entry-${key}`,
        class: `entry ${entry === this.dragged ? "dragged" : ""}`,
        ...dropping,
      },
      h("span", { class: "handle", ...dragging }, number),
      cell("phrase", names.phrase, {
        "aria-invalid": Boolean(fault),
        "aria-describedby": fault ? `fault-${key}` : null,
      }),
      cell("clue", names.hint),
      cell("category", names.category),
      h(
        "span",
        { class: "tools" },
        tool("raise", ICONS.up, t("Move entry {number} up", { number }), shift(-1, ".raise")),
        tool("lower", ICONS.down, t("Move entry {number} down", { number }), shift(1, ".lower")),
        tool("remove", ICONS.bin, t("Remove entry {number}", { number }), () => this.remove(place)),
      ),
      fault && h("small", { id: `fault-${key}`, class: "bad" }, fault),
    );
  }
}
