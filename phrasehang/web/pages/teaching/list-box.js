/** Takes a pasted list or a file, shows how it was read, and lets the teacher put that right. */
/** @import {ListChoices, ListWay, Preview} from "../types.js" */
import { ask, Refusal } from "../core/connection.js";
import {
  button,
  checkbox,
  field,
  select,
  textArea,
  textInput,
  verbatim,
} from "../core/controls.js";
import { attempt, h } from "../core/html.js";
import { isolated, t, tc, tn } from "../core/locale.js";
import { pause } from "../core/visit.js";
import { entryCount, scrolling } from "./common.js";
import { faultInWords, noteInWords, roleNames, wayInWords } from "./list-notes.js";

/** @typedef {{text: string, choices: Partial<ListChoices>}} Pasted */

const TYPING_SECONDS = 0.35;
const LARGEST_FILE = 4 * 1024 * 1024; // the server's limit, told before a long upload
const OTHER = "other";
const ENCODINGS = [
  "utf-8",
  "utf-16",
  "cp1252",
  "cp1250",
  "cp1251",
  "cp1253",
  "cp1254",
  "cp1257",
  "iso8859-2",
  "koi8-r",
  "mac-roman",
];

/** @param {File} file @returns {Promise<string>} its bytes in base 64 */
function contentOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(new Refusal("That did not work", 400));
    reader.readAsDataURL(file);
  });
}

function separatorNames() {
  const marks = [
    [",", t("A comma")],
    [";", t("A semicolon")],
    ["\t", t("A tab")],
    [" ", t("A space")],
  ];
  return {
    separator: [...marks, ["newline", t("A new line")], ["none", tc("separator", "Nothing")]],
    rowSeparator: [["blank", t("An empty line")], ...marks],
  };
}

export class ListBox {
  /**
   * @param {Pasted} pasted it keeps the text and the teacher's choices here
   * @param {() => string} language
   * @param {(name: string) => void} [onFile]
   */
  constructor(pasted, language, onFile) {
    this.pasted = pasted;
    this.language = language;
    this.onFile = onFile;
    /** @type {{name: string, data: string} | null} */
    this.file = null;
    this.encoding = "";
    /** @type {Preview | null} */
    this.preview = null;
    /** The readings of a list that is in doubt. @type {ListWay[]} */
    this.ways = [];
    this.way = "0";
    /** The separators that are being typed rather than chosen. @type {Set<string>} */
    this.typed = new Set();
    this.requests = 0;
    attempt(() => this.read());
  }

  /** The entries of what the box holds now. The choices for a file are kept for its next use. */
  async take() {
    await this.read({ remember: Boolean(this.file) && this.hasChoices });
    if (this.preview?.entries.length) return this.preview.entries;
    throw new Refusal(
      this.preview?.fault ? faultInWords(this.preview.fault) : t("Paste a list, or choose a file."),
      400,
    );
  }

  get hasChoices() {
    return Object.keys(this.pasted.choices).length > 0;
  }

  /** The teacher's choices outlast an edit, unless the text has lost its separator.
   * @returns {Promise<void>} */
  async read({ remember = false, isEdit = false } = {}) {
    const [number, { text, choices }] = [++this.requests, this.pasted];
    if (!text.trim() && !this.file) {
      this.preview = null;
      return this.forgetChoices();
    }
    const language = this.language() || undefined;
    const body = { text, ...this.file, choices, encoding: this.encoding, language, remember };
    /** @type {Preview} */
    const preview = await ask("/lists", body);
    if (number !== this.requests) return;
    if (isEdit && this.hasChoices && preview.fault?.kind === "no_separator") {
      this.forgetChoices();
      return this.read();
    }
    this.preview = preview;
    if (preview.ways.length > 0 || !this.hasChoices) [this.ways, this.way] = [preview.ways, "0"];
  }

  forgetChoices() {
    this.pasted.choices = {};
    this.encoding = "";
    this.ways = [];
    this.typed.clear();
  }

  /** @param {Partial<ListChoices>} choices */
  choose(choices) {
    this.pasted.choices = choices;
    return this.read();
  }

  /** @param {Partial<ListChoices>} change */
  amend(change) {
    return this.choose({ ...this.preview?.choices, ...change });
  }

  async edited() {
    const number = ++this.requests;
    if (this.file) this.forgetChoices();
    this.file = null;
    await pause(TYPING_SECONDS);
    if (number !== this.requests) return;
    await this.read({ isEdit: true });
  }

  /** @param {HTMLInputElement} input */
  async upload(input) {
    const file = input.files?.[0];
    if (!file) return;
    const data = file.size > LARGEST_FILE ? null : await contentOf(file);
    input.value = ""; // so that the same file can be chosen again, once it is mended
    if (data === null) throw new Refusal("That is too large.", 413);
    this.file = { name: file.name, data };
    this.pasted.text = "";
    this.forgetChoices();
    this.onFile?.(file.name.replace(/\.\w+$/, ""));
    await this.read();
  }

  draw() {
    const change = (/** @type {{target: HTMLInputElement}} */ { target }) => this.upload(target);
    const input = () => this.edited();
    return h(
      "div",
      { class: "stack" },
      field(
        t("Paste a list: a word or phrase and its translation on each line"),
        textArea(this.pasted, "text", { input, rows: this.file ? 2 : 6 }),
      ),
      h(
        "div",
        { class: "toolbar" },
        h(
          "label",
          { class: "button chooser" },
          t("Choose a file"),
          h("input", { type: "file", class: "unseen", change }),
        ),
        this.file
          ? verbatim(this.file.name, {}, "b")
          : verbatim(
              t("A spreadsheet, a CSV file, or an export from Anki or Quizlet"),
              { class: "faint" },
              "small",
            ),
      ),
      this.preview && this.drawPreview(this.preview),
    );
  }

  /** @param {Preview} preview */
  drawPreview(preview) {
    const { fault, hasHeader, swapped, notes } = preview;
    const pickWay = () => this.choose(this.ways[Number(this.way)].choices);
    const ways = this.ways.map((way, number) => [String(number), wayInWords(way)]);
    const toggleHeader = () => this.amend({ header: !hasHeader, loneLines: !hasHeader });
    return h(
      "section",
      { class: "card stack preview" },
      h("h2", {}, t("How it was read")),
      ways.length > 1 &&
        field(t("It can be read in several ways"), select(this, "way", ways, { input: pickWay })),
      fault
        ? verbatim(faultInWords(fault), { class: "bad", role: "alert" }, "p")
        : [
            this.drawTable(preview),
            h(
              "div",
              { class: "row spread" },
              checkbox(
                t("The first row is headings"),
                { hasHeader: this.pasted.choices.header ?? hasHeader },
                "hasHeader",
                { input: toggleHeader },
              ),
              swapped && button(t("Swap the languages"), () => this.amend({ columns: swapped })),
            ),
            summaryOf(preview),
            notes
              .map(noteInWords)
              .map((words) => words && verbatim(words, { class: "faint" }, "p")),
          ],
      this.drawMoreChoices(preview),
    );
  }

  /** @param {Preview} preview */
  drawTable({ rows, columns, hasHeader }) {
    const menus = columns.map(({ role, changes }, number) => {
      const chosen = { role };
      const input = () => chosen.role !== role && this.amend({ columns: changes[chosen.role] });
      const label = t("Column {number}", { number: number + 1 });
      return h(
        "td",
        {},
        select(chosen, "role", Object.entries(roleNames()), { input, "aria-label": label }),
      );
    });
    const lines = rows.map((cells, number) =>
      h(
        "tr",
        { class: hasHeader && number === 0 && "headings" },
        cells.map((cell, column) =>
          verbatim(cell, { class: columns[column]?.role === "-" && "left-out" }, "td"),
        ),
      ),
    );
    const head = menus.length > 0 && h("thead", {}, h("tr", {}, menus));
    return scrolling(t("How it was read"), h("table", {}, head, h("tbody", {}, lines)));
  }

  /** @param {Preview} preview */
  drawMoreChoices({ fault, choices }) {
    const shapes = [
      ["", t("An entry in each row")],
      ["phrases", t("Every cell is an entry")],
      ["categories", t("Each column is a category")],
    ];
    const shape = { columns: shapes.find(([name]) => name === choices.columns)?.[0] ?? "" };
    const reshape = () =>
      this.amend({
        columns: shape.columns || "phrase,hint",
        header: shape.columns === "categories",
      });
    const encodings = [
      ["", t("Automatic")],
      ...ENCODINGS.map((name) => [name, name.toUpperCase()]),
    ];
    const reset = () => (this.forgetChoices(), this.read());
    const openAtAFault = (/** @type {HTMLDetailsElement} */ details) =>
      (details.open ||= Boolean(fault));
    return h(
      "details",
      { drawn: openAtAFault },
      h("summary", {}, t("More ways to read it")),
      h(
        "div",
        { class: "columns" },
        this.separatorField("separator", t("Between a word and its clue")),
        this.separatorField("rowSeparator", t("Between entries")),
        field(t("Layout"), select(shape, "columns", shapes, { input: reshape })),
        this.file &&
          field(t("Encoding"), select(this, "encoding", encodings, { input: () => this.read() })),
      ),
      this.hasChoices && button(t("Undo my choices"), reset, { class: "small" }),
    );
  }

  /** A new separator makes new cells, so the other choices go.
   * @param {"separator" | "rowSeparator"} name @param {string} label */
  separatorField(name, label) {
    const { separator, rowSeparator } = this.pasted.choices;
    const [value, named] = [this.pasted.choices[name] ?? "", separatorNames()[name]];
    const isOther =
      this.typed.has(name) || (value !== "" && !named.some(([mark]) => mark === value));
    const state = { chosen: isOther ? OTHER : value, typed: value };
    /** @param {string} mark */
    const use = (mark) => this.choose({ separator, rowSeparator, [name]: mark || null });
    const pick = () => {
      if (state.chosen === OTHER) this.typed.add(name);
      else this.typed.delete(name);
      return use(state.chosen === OTHER ? "" : state.chosen);
    };
    const type = () => (this.typed.add(name), use(state.typed));
    const options = [["", t("Automatic")], ...named, [OTHER, t("Something else")]];
    return h(
      "div",
      { class: "joined" },
      field(label, select(state, "chosen", options, { input: pick })),
      isOther &&
        textInput(state, "typed", {
          class: "mark-input",
          "aria-label": t("Something else"),
          input: type,
        }),
    );
  }
}

/** @param {Preview} preview */
function summaryOf({ entries }) {
  const [phrase, clue] = [entries[0].phrase, entries[0].clue].map(isolated);
  const first = clue
    ? t("Pupils will see “{clue}” and guess “{phrase}”.", { phrase, clue })
    : t("Pupils will guess “{phrase}” with no clue.", { phrase });
  const bare = clue ? entries.filter((entry) => !entry.clue) : [];
  const lacking =
    bare.length > 0 &&
    tn(
      "{count} entry has no clue: “{phrase}”.",
      "{count} entries have no clue, such as “{phrase}”.",
      bare.length,
      { phrase: isolated(bare[0].phrase) },
    );
  return h(
    "p",
    { role: "status" },
    h("b", {}, `${entryCount(entries.length)}. `),
    verbatim(first),
    lacking && [" ", verbatim(lacking, { class: "bad" })],
  );
}
