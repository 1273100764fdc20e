/** A game of Fiction: find a five-letter word, though one tile of every clue lies. */
/** @import {FictionRow, FictionView} from "../types.js" */
import { button, unseen } from "../core/controls.js";
import { h, redraw } from "../core/html.js";
import { t, tc, tn } from "../core/locale.js";
import { closeDialog, openDialog } from "../core/overlays.js";
import { publicLinkTo, share } from "../core/sharing.js";
import { remembered } from "../core/storage.js";
import { onKeys } from "../core/visit.js";
import { keyOf } from "./draft.js";
import { eraseKey, key, keyboard } from "./keyboard.js";
import { Moves } from "./moves.js";
import { capital, isLetter } from "./tiles.js";

const TILES = 5;
const LOOKS = ["absent", "elsewhere", "in-place"];
const EMOJI = ["⬜", "🟡", "🟩"];
const meanings = () => [t("not in the word"), t("elsewhere"), t("in place")];

function legend() {
  const entries = meanings().map((meaning, mark) =>
    h("span", {}, h("span", { class: `cell ${LOOKS[mark]}` }), meaning),
  );
  return h("p", { class: "legend" }, entries);
}

function showRules() {
  remembered.set("knows Fiction", "yes");
  const lines = [
    t("Find the five-letter word. Each guess gets a clue, with a mark on every tile."),
    t("Exactly one mark of every clue is a lie."),
    t("Tap a tile of the latest clue to spend a token, and learn whether it lies."),
  ];
  openDialog(t("Fiction"), () => [
    h(
      "ol",
      { class: "rules" },
      lines.map((line) => h("li", {}, line)),
    ),
    legend(),
    button(t("Got it"), closeDialog, { class: "primary" }),
  ]);
}

/** @param {FictionRow} row @param {number} tile */
function cellName({ word, marks, token, lie }, tile) {
  const checked = lie === tile ? t("a lie") : token === tile && t("true");
  return [[...word][tile], meanings()[marks[tile]], checked].filter(Boolean).join(", ");
}

/** The marks as they were shown, lies and all, and no letter. @param {FictionView} view */
function shareText({ rows, guessesLeft, outcome, hints, language }) {
  const guesses = `${outcome === "won" ? rows.length : "X"}/${rows.length + guessesLeft}`;
  const score = hints ? `${guesses} + ${tn("{count} hint", "{count} hints", hints)}` : guesses;
  return [
    `phrasehang · ${t("Fiction")} ${score}`,
    ...rows.map(({ marks }) => marks.map((mark) => EMOJI[mark]).join("")),
    publicLinkTo(`fiction/${language}`),
  ]
    .filter(Boolean)
    .join("\n");
}

/** @extends {Moves<FictionView>} */
export class FictionBoard extends Moves {
  /** @param {FictionView} view @param {() => void} next */
  constructor(view, next) {
    super(view);
    this.next = next;
    /** @type {string[]} */
    this.typed = [];
    this.remark = "";
    this.rowsInSight = -1;
    onKeys((pressed) => this.hear(pressed));
    if (!view.outcome && !remembered.get("knows Fiction")) showRules();
  }

  /** @param {string} pressed @returns {boolean} whether it was used */
  hear(pressed) {
    if (this.view.outcome) {
      if (pressed === "Enter") this.next();
      return pressed === "Enter";
    }
    this.remark = "";
    if (pressed === "Enter") this.guess();
    else if (pressed === "Backspace") this.retype(this.typed.slice(0, -1));
    else if (pressed === "?") this.hint();
    else if (isLetter(pressed)) this.retype([...this.typed, pressed].slice(0, TILES));
    else return false;
    return true;
  }

  /** @param {FictionView} view */
  show(view) {
    super.show(view);
    this.remark = "";
  }

  /** @param {string[]} letters */
  retype(letters) {
    this.typed = letters;
    this.played = null;
    this.rowsInSight = -1;
  }

  async guess() {
    const word = this.typed;
    if (word.length < TILES) {
      if (word.length > 0) this.remark = t("Type five letters.");
      return;
    }
    const rowsBefore = this.view.rows.length;
    const sent = this.send("answer", word.join(""));
    this.typed = [];
    await sent;
    const wasRefused = this.view.rows.length === rowsBefore;
    if (wasRefused && this.typed.length === 0) this.typed = word;
    redraw();
  }

  rulesButton() {
    return button(t("Rules"), showRules, { class: "small" });
  }

  draw() {
    const { view } = this;
    return h(
      "div",
      { class: `board fiction ${view.outcome ? "is-over" : "is-playing"}` },
      !view.outcome && this.facts(),
      h(
        "div",
        { class: "puzzle" },
        this.grid(),
        !view.outcome && h("p", { class: "message", role: "status" }, this.message()),
      ),
      view.outcome ? this.ending() : this.controls(),
    );
  }

  facts() {
    const { letter, language, guessesLeft, tokens } = this.view;
    const counts = [
      tn("{count} guess left", "{count} guesses left", guessesLeft),
      tn("{count} token", "{count} tokens", tokens),
    ];
    return h(
      "div",
      { class: "status" },
      h(
        "p",
        {},
        letter && h("b", {}, t("The word holds {letter}.", { letter: capital(letter, language) })),
        " ",
        h("span", {}, counts.join(" · ")),
      ),
      legend(),
    );
  }

  /** It scrolls by itself, so that the counts, the message and the keys stay in sight. */
  grid() {
    const { rows, canSpend, outcome, language } = this.view;
    const waiting = this.pending.find(({ kind }) => kind === "answer")?.text;
    const letters = this.typed.length === 0 && waiting ? [...waiting] : this.typed;
    const cells = Array.from({ length: TILES }, (_, tile) =>
      h("span", { class: "cell" }, capital(letters[tile] ?? "", language)),
    );
    const named = { role: "img", "aria-label": `${t("Your guess")} ${letters.join(" ")}` };
    const drawn = (/** @type {HTMLElement} */ grid) => {
      const state = rows.length + grid.clientHeight * 100;
      if (this.rowsInSight !== state) grid.scrollTop = grid.scrollHeight;
      this.rowsInSight = state;
    };
    return h(
      "div",
      {
        class: "grid",
        role: "group",
        "aria-label": t("Clues"),
        tabindex: 0,
        translate: "no",
        drawn,
      },
      rows.map((row) => this.row(row, canSpend && row === rows.at(-1))),
      !outcome && h("div", { class: "grid-row", ...named }, cells),
    );
  }

  /** @param {FictionRow} row @param {boolean} takesToken */
  row(row, takesToken) {
    const cells = [...row.word].map((letter, tile) => {
      const sign = row.lie === tile ? "✕" : row.token === tile && "✓";
      const content = [capital(letter, this.view.language), sign && h("small", {}, sign)];
      const looks = { class: `cell ${LOOKS[row.marks[tile]]}`, "aria-label": cellName(row, tile) };
      if (!takesToken) return h("span", { ...looks, role: "img" }, content);
      return key(content, () => this.send("token", `${tile}`), looks);
    });
    return h("div", { class: "grid-row" }, cells);
  }

  message() {
    const { rows, advice, canSpend, language } = this.view;
    const last = rows.at(-1);
    if (this.remark) return this.remark;
    if (this.played?.verdict === "repeated") return t("You have tried that already.");
    if (this.played?.verdict === "invalid") return t("That is not a five-letter word that I know.");
    if (advice) {
      const guess = advice.guess.toLocaleUpperCase(language);
      return tn("{count} word fits. Try {guess}.", "{count} words fit. Try {guess}.", advice.left, {
        guess,
      });
    }
    if (!last) return t("Type five letters.");
    if (typeof last.token === "number") {
      const letter = capital([...last.word][last.token], language);
      return last.lie === last.token
        ? t("The mark on {letter} is the lie. The others are true.", { letter })
        : t("The mark on {letter} is true. Another one lies.", { letter });
    }
    const marks = [...last.word].map((_, tile) => cellName(last, tile)).join("; ");
    return [unseen(marks, ". "), canSpend && t("Tap a tile to learn whether it lies.")];
  }

  controls() {
    const { keyboard: keys, rows, language } = this.view;
    // Any mark may lie, so a key shows only that it has been tried.
    const tried = [...rows.map(({ word }) => word).join("")].map((each) => keyOf(each, this.view));
    const stateOf = (/** @type {string} */ letter) => (tried.includes(letter) ? "tried" : "");
    return h(
      "div",
      { class: "controls" },
      h(
        "div",
        { class: "actions" },
        key(t("Give up"), () => this.giveUp()),
        key(t("Hint"), () => this.hint()),
        eraseKey(() => this.hear("Backspace")),
        key(tc("verb", "Guess"), () => this.hear("Enter"), { class: "primary" }),
      ),
      keyboard(keys, language, (letter) => this.hear(letter), stateOf),
    );
  }

  ending() {
    const { outcome, secret, language, rows } = this.view;
    const word = secret?.toLocaleUpperCase(language) ?? "";
    const said = t("The word was {word}. Each lie is marked ✕.", { word });
    const verdict = outcome === "won" ? t("Solved!") : t("Not this time.");
    return h(
      "section",
      { class: "ending" },
      h("div", { tabindex: -1, autofocus: true }, h("h2", {}, verdict), h("p", {}, said)),
      rows.length > 0 && legend(),
      h(
        "div",
        { class: "next" },
        button(t("Next puzzle"), this.next, { class: "primary" }),
        rows.length > 0 && button(t("Share"), () => share(shareText(this.view))),
      ),
    );
  }
}
