/** From a teacher's list to a lesson: paste it, see how it was read, and correct that. */
/** @import {Lesson, Visit} from "../types.js" */
import { button, describe, field, fill, form, h, heading, select, textInput } from "../dom.js";
import { t } from "../locale.js";
import { languageSelect } from "../parts/choices.js";
import { Refusal, ask } from "../server.js";

/**
 * @typedef {{columns?: string | null, header?: boolean | null, separator?: string | null}} Reading
 * @typedef {object} Preview
 * @property {string[][]} rows
 * @property {string[]} [roles]
 * @property {boolean} [hasHeader]
 * @property {string[]} [notes]
 * @property {number} [entries]
 * @property {{phrase: string, clue: string}} [first]
 * @property {Reading[]} [answers] if it can be read in several ways
 */

const TYPING_MILLISECONDS = 350;
const LARGEST_FILE = 4 * 1024 * 1024; // the server's limit, told before a long upload
const ROLES = new Map([
  ["phrase", t("To guess")],
  ["hint", t("Clue")],
  ["category", t("Category")],
  ["-", t("Leave out")],
]);

/** @param {File} file @returns {Promise<string>} its bytes in base 64 */
function contentOf(file) {
  return new Promise((resolve, reject) => {
    if (file.size > LARGEST_FILE) return reject(new Refusal("That is too large.", 413));
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

/** Only what an answer settles. @param {Reading} answer @returns {Reading} */
function settingsOf({ columns, header, separator }) {
  const given = Object.entries({ columns, header, separator }).filter(
    ([, value]) => value !== null,
  );
  return Object.fromEntries(given);
}

/** @param {Reading} answer */
function meaningOf({ columns, header, separator }) {
  if (columns === "categories") return t("Each column is a category");
  if (columns === "phrases") return t("Every cell is a phrase");
  if (columns)
    return columns.replace(/[^,]+/g, (role) => ROLES.get(role) ?? role).replaceAll(",", " | ");
  if (separator) return t("Each line is one phrase");
  return header ? t("The first row is headings") : t("The first row is an entry");
}

/** @param {Visit} visit */
export async function newLesson({ page }) {
  const text = h("textarea", {
    rows: 6,
    spellcheck: "false",
    placeholder: "el perro, the dog\nla casa, the house",
  });
  const file = h("input", { type: "file" });
  const [title, language] = [textInput({ maxlength: 80 }), languageSelect(false)];
  // The teacher's own language is seldom the one to guess in, so none is chosen for them.
  language.prepend(h("option", { value: "" }));
  [language.value, language.required] = ["", true];
  const preview = h("div", { class: "stack" });
  const create = h("button", { class: "primary" }, t("Make the lesson"));
  /** @type {Reading} */
  let reading = {};
  let [timer, latest] = [0, 0];

  async function list() {
    const chosen = file.files?.[0];
    const source = chosen
      ? { name: chosen.name, data: await contentOf(chosen) }
      : { text: text.value };
    return { ...source, ...reading, language: language.value };
  }

  /** @param {Reading} [change] @returns {Promise<void>} */
  async function read(change = {}) {
    const [number, focused] = [++latest, document.activeElement?.id];
    reading = { ...reading, ...change };
    create.disabled = true;
    if (!text.value.trim() && !file.value) return fill(preview);
    try {
      /** @type {Preview} */
      const found = await ask("/lists", await list());
      if (number !== latest) return;
      // This page asked for pairs, so that reading needs no question. It can still be corrected.
      const pairs = found.answers?.find(({ columns }) => columns === "phrase,hint");
      if (pairs && !reading.columns && pairs.separator) return read(settingsOf(pairs));
      fill(preview, found.answers ? questionOf(found) : previewOf(found));
      create.disabled = !found.entries;
      if (focused) document.getElementById(focused)?.focus();
    } catch (error) {
      const undo = reading.columns && button(t("Back"), () => ((reading = {}), read()));
      if (number === latest)
        fill(preview, h("p", { class: "card note", role: "alert" }, describe(error)), undo);
    }
  }

  /** @param {Preview} found */
  function questionOf({ rows, answers = [] }) {
    const buttons = answers.map((each) => button(meaningOf(each), () => read(settingsOf(each))));
    return [
      h("div", { role: "status" }, h("h2", {}, t("Which is right?"))),
      tableOf(rows, []),
      h("div", { class: "stack" }, buttons),
    ];
  }

  /** @param {Preview} found */
  function previewOf({ rows, roles = [], hasHeader = false, notes = [], entries = 0, first }) {
    /** A role that another column has changes places with this one's. @param {number} column @param {string} role */
    const assign = (column, role) => {
      const changed = roles.map((old, n) =>
        n === column ? role : old === role && role !== "-" ? roles[column] : old,
      );
      return read({ columns: changed.join(), header: hasHeader });
    };
    const readsEveryCell = !roles.includes("phrase");
    const menus = (readsEveryCell ? [] : roles).map((role, column) => {
      const menu = select([...ROLES], ROLES.has(role) ? role : "-");
      menu.id = `column-${column}`;
      menu.ariaLabel = t("Column {number}", { number: column + 1 });
      menu.addEventListener("change", () => assign(column, menu.value));
      return menu;
    });
    const toggle = () => void read({ columns: roles.join(), header: !hasHeader });
    const header = h("input", {
      type: "checkbox",
      id: "header",
      checked: hasHeader,
      change: toggle,
    });
    const swap = () => assign(roles.indexOf("hint"), "phrase");
    const summary = t("Entries: {count}. Pupils will see “{clue}” and guess “{phrase}”.", {
      count: entries,
      ...first,
    });
    return [
      h("h2", {}, t("How it was read")),
      tableOf(rows, menus, hasHeader),
      h(
        "div",
        { class: "row spread" },
        h("label", { class: "check" }, header, t("The first row is headings")),
        roles.includes("hint") && button(`⇄ ${t("Swap the languages")}`, swap, { id: "swap" }),
      ),
      h(
        "p",
        { role: "status" },
        h("b", {}, first?.clue ? summary : t("Entries: {count}", { count: entries })),
      ),
      ...notes
        .filter((note) => !note.includes("read as a table"))
        .map((note) => h("p", { class: "faint", lang: "en" }, note)),
    ];
  }

  text.addEventListener("input", () => {
    [reading, file.value, create.disabled] = [{}, "", true];
    clearTimeout(timer);
    timer = setTimeout(read, TYPING_MILLISECONDS);
  });
  file.addEventListener("change", () => {
    [reading, text.value] = [{}, ""];
    title.value ||= file.files?.[0]?.name.replace(/\.\w+$/, "") ?? "";
    read();
  });
  language.addEventListener("change", () => read());
  const submit = async () => {
    /** @type {{code: string}} */
    const { code } = await ask("/lessons", { ...(await list()), title: title.value });
    location.hash = `#/results/${code}`;
  };
  const existing = h("div", { class: "doors" });
  create.disabled = true;
  fill(
    page,
    heading(t("Lessons")),
    existing,
    h("h2", {}, t("A new lesson")),
    form(
      submit,
      field(t("Paste a list: a word or phrase and its translation on each line"), text),
      field(t("Or choose a file: a spreadsheet, a CSV, or an export from Anki or Quizlet"), file),
      preview,
      h(
        "div",
        { class: "columns" },
        field(t("Title"), title),
        field(t("Language to guess in"), language),
      ),
      create,
    ),
  );
  /** @type {{lessons: (Lesson & {players: number})[]}} */
  const { lessons } = await ask("/lessons");
  fill(existing, lessons.map(doorTo));
}

/** @param {Lesson & {players: number}} lesson */
function doorTo({ code, title, entries, players }) {
  const about = `${t("Entries: {count}", { count: entries })} · ${t("Pupils: {count}", { count: players })}`;
  return h(
    "a",
    { class: "door", href: `#/results/${code}` },
    h("span", {}, h("b", {}, title), h("small", {}, about)),
  );
}

/** @param {string[][]} rows @param {HTMLElement[]} menus @param {boolean} [hasHeader] */
function tableOf(rows, menus, hasHeader = false) {
  const lines = rows.map((cells, n) =>
    h(
      "tr",
      { class: hasHeader && !n ? "headings" : "" },
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  const head =
    menus.length > 0 &&
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        menus.map((menu) => h("td", {}, menu)),
      ),
    );
  const region = {
    class: "scrolls short",
    tabindex: 0,
    role: "region",
    "aria-label": t("How it was read"),
  };
  return h("div", region, h("table", {}, head, h("tbody", {}, lines)));
}
