/** One player's game of hangman: the tiles, the keys, and the answer typed into the tiles. */
/** @import {Child} from "../core/html.js" */
/** @import {View} from "../types.js" */
/** @import {Move} from "./moves.js" */
import { AS_TYPED, unseen, verbatim } from "../core/controls.js";
import { h } from "../core/html.js";
import { isolated, percent, t, tc, tn } from "../core/locale.js";
import { onKeys } from "../core/visit.js";
import { Draft, keyOf } from "./draft.js";
import { eraseKey, key, keyboard } from "./keyboard.js";
import { Moves } from "./moves.js";
import { picture, triesLeft } from "./picture.js";
import { lane, opponentOf } from "./progress.js";
import { BLANK, capital, isLetter, layOut, spoken, tiles, withoutNotes } from "./tiles.js";

/**
 * @typedef {object} Surroundings
 * @property {Child} [lanes] shown beside the picture, in place of the player's and the opponent's
 * @property {Child} [ending] shown under the verdict once the game is over
 * @property {string} [opening] said before the first move
 * @property {() => unknown} [next] what Enter does once the game is over
 */

const ADVICE_SHOWN = 3;

/** A screen makes one, gives it each view that it fetches with `show`, and calls `draw`.
 * @extends {Moves<View>} */
export class Board extends Moves {
  /** @param {View} view @param {(move: Move, key: string) => Promise<View>} [act] */
  constructor(view, act) {
    super(view, act);
    this.draft = new Draft(() => this.view);
    this.isAnswering = false;
    /** The page's own word on the last key, which the server never saw. */
    this.remark = "";
    /** @type {Surroundings} */
    this.surroundings = {};
    /** @type {HTMLElement | null} */
    this.element = null;
    onKeys((pressed) => Boolean(this.element?.isConnected) && this.hear(pressed));
  }

  /** @param {View} view it may be of another game */
  show(view) {
    if (view.key !== this.view.key) {
      this.draft = new Draft(() => this.view);
      this.stopAnswering();
    }
    super.show(view);
    if (this.view.outcome) this.stopAnswering();
    const { draft } = this;
    if (!draft.blanks.includes(draft.cursor)) draft.move(1);
  }

  /** @param {string} pressed a physical key @returns {boolean} whether it was used */
  hear(pressed) {
    if (this.view.outcome) {
      const { next } = this.surroundings;
      if (pressed === "Enter") next?.();
      return pressed === "Enter" && Boolean(next);
    }
    /** @type {Record<string, () => unknown>} */
    const actions = this.isAnswering
      ? {
          Enter: () => this.answer(),
          Escape: () => this.stopAnswering(),
          Backspace: () => this.draft.erase(),
          Delete: () => this.draft.letters.delete(this.draft.cursor),
          ArrowLeft: () => this.draft.move(-1),
          ArrowRight: () => this.draft.move(1),
        }
      : { Enter: () => this.startAnswering(), "?": () => this.view.nextHint && this.hint() };
    if (isLetter(pressed)) this.press(pressed);
    else if (Object.hasOwn(actions, pressed)) actions[pressed]();
    else return false;
    return true;
  }

  /** @param {string} letters */
  press(letters) {
    this.remark = "";
    if (!this.isAnswering) return void this.send("letter", letters);
    this.played = null;
    this.draft.type(letters);
  }

  /** @param {number} [place] */
  startAnswering(place) {
    this.isAnswering = true;
    this.played = null;
    this.remark = "";
    this.draft.cursor = place ?? this.draft.firstEmpty ?? Infinity;
  }

  stopAnswering() {
    if (this.isAnswering) this.played = null;
    this.isAnswering = false;
    this.remark = "";
  }

  answer() {
    const { draft } = this;
    if (draft.firstEmpty !== undefined) {
      draft.cursor = draft.firstEmpty;
      this.remark = t("Fill every tile first.");
      return;
    }
    draft.wasSent = true;
    this.send("answer", draft.text);
  }

  /** @param {Surroundings} [surroundings] */
  draw(surroundings = {}) {
    this.surroundings = surroundings;
    const { view } = this;
    const drawn = (/** @type {HTMLElement} */ element) => (this.element = element);
    const state = view.outcome ? `is-over is-${view.outcome}` : "is-playing";
    return h(
      "div",
      { key: view.key, class: `board ${state}`, drawn },
      h(
        "div",
        { class: "status" },
        picture(view.triesLeft, view.tries),
        h("div", { class: "lanes" }, surroundings.lanes ?? lanesOf(view)),
      ),
      h(
        "div",
        { class: "puzzle" },
        aboutPuzzle(view),
        view.outcome ? finishedTiles(view) : this.liveTiles(),
        !view.outcome && wrongAnswersOf(view),
        !view.outcome && h("p", { class: "message", role: "status" }, this.message()),
      ),
      view.outcome
        ? h("section", { class: "ending" }, verdictOf(view), surroundings.ending)
        : this.controls(),
    );
  }

  liveTiles() {
    const { view, draft, isAnswering } = this;
    /** @param {string} shown @param {number} place */
    const tile = (shown, place) => {
      if (shown !== BLANK)
        return h("span", { class: "tile filled" }, capital(shown, view.language));
      const typed = (isAnswering && draft.letters.get(place)) || "";
      const looks = [
        "tile",
        typed && (view.missed.includes(keyOf(typed, view)) ? "unfound" : "typed"),
        isAnswering && place === draft.cursor && "cursor",
      ];
      const attributes = {
        class: looks.filter(Boolean).join(" "),
        click: () => this.startAnswering(place),
        mousedown: (/** @type {Event} */ event) => event.preventDefault(),
      };
      return h("span", attributes, capital(typed, view.language));
    };
    return layOut(view.pieces, tile, { role: "img", "aria-label": spoken(view.pieces) });
  }

  /** @returns {Child} */
  message() {
    const { view, played } = this;
    if (this.remark) return this.remark;
    if (played && played.verdict !== "done") return reportOn(played, view);
    if (this.isAnswering)
      return [t("Type the missing letters."), unseen(" ", spoken([this.draft.text]))];
    if (view.advice.length > 0) return adviceOf(view);
    if (played) return unseen(view.clue, " ", spoken(view.pieces));
    return view.number === 0 && (this.surroundings.opening ?? t("Pick a letter."));
  }

  controls() {
    const { view } = this;
    /** @param {string} letter */
    const stateOf = (letter) => {
      if (view.found.includes(letter)) return "hit";
      if (view.missed.includes(letter)) return "miss";
      return this.pending.some(({ text }) => text === letter) ? "sent" : "";
    };
    return h(
      "div",
      { class: "controls" },
      h(
        "div",
        { class: "actions" },
        this.isAnswering ? this.answerActions() : this.letterActions(),
      ),
      keyboard(view.keyboard, view.language, (letter) => this.press(letter), stateOf),
    );
  }

  letterActions() {
    const { nextHint, duel } = this.view;
    const hint = [
      nextHint === "clue" ? t("Clue") : t("Hint"),
      duel && h("small", {}, " ", t("counts as a miss")),
    ];
    return [
      key(t("Give up"), () => this.giveUp(), { key: "give up" }),
      nextHint && key(hint, () => this.hint(), { key: "hint" }),
      key(t("Solve it"), () => this.startAnswering(), { key: "solve", class: "primary" }),
    ];
  }

  answerActions() {
    /** A real field, so that a screen reader, an input method and pasting all work.
     * @param {InputEvent & {target: HTMLInputElement}} event */
    const take = ({ target, isComposing }) => {
      if (isComposing) return;
      this.press(target.value);
      target.value = "";
    };
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
      const isCommand = !event.isComposing && event.key.length > 1;
      const isHeld = event.repeat && event.key === "Enter";
      if (isCommand && !isHeld && this.hear(event.key)) event.preventDefault();
    };
    const field = { ...AS_TYPED, class: "unseen", inputmode: "none", autofocus: true };
    const listeners = { input: take, compositionend: take, keydown };
    return [
      h("input", { ...field, ...listeners, "aria-label": t("Type the missing letters.") }),
      key(t("Cancel"), () => this.stopAnswering(), { key: "cancel" }),
      eraseKey(() => this.draft.erase()),
      key(tc("verb", "Answer"), () => this.answer(), { key: "answer", class: "primary" }),
    ];
  }
}

/** @param {View} view */
function lanesOf(view) {
  const { you, duel } = view;
  return [lane(t("You"), you), duel && !duel.error && lane(opponentOf(view), duel.side)];
}

/** @param {{category: string, clue: string}} puzzle */
export function aboutPuzzle({ category, clue }) {
  return h(
    "div",
    { class: "about" },
    category && verbatim(t(category), { class: "category" }),
    clue && verbatim(clueInWords(clue), { class: "clue" }),
  );
}

/** Two kinds of clue come with English words of the server's own. @param {string} clue */
export function clueInWords(clue) {
  if (clue === "The same word in both languages") return t("The same word in both languages");
  const english = clue.match(/^In English: (.*)/)?.[1];
  return english ? inEnglish(english) : clue;
}

/** @param {string} text */
function inEnglish(text) {
  return t("In English: {text}", { text });
}

/** The letters that the player did not find are marked.
 * @param {Pick<View, "pieces" | "secret" | "language" | "outcome">} view */
export function finishedTiles({ pieces, secret, language, outcome }) {
  if (secret === null) return tiles(pieces, language);
  const characters = [...secret];
  if (characters.length !== [...pieces.join("")].length) return tiles([secret], language);
  const whole = pieces.map((piece) => characters.splice(0, [...piece].length).join(""));
  const board = [...withoutNotes(pieces)];
  /** @param {string} letter @param {number} place */
  const tile = (letter, place) => {
    const looks = board[place] === BLANK && outcome !== "won" ? "unfound" : "filled";
    return h("span", { class: `tile ${looks}`, "--place": place }, capital(letter, language));
  };
  return layOut(whole, tile, { role: "img", "aria-label": secret });
}

/** @param {View} view */
function wrongAnswersOf({ wrongAnswers }) {
  const items = wrongAnswers.map((answer) => h("li", {}, verbatim(answer, {}, "s")));
  return items.length > 0 && h("ul", { class: "wrong", "aria-label": t("Wrong answers") }, items);
}

/** @param {View} view */
function adviceOf({ advice, language }) {
  const letters = advice
    .slice(0, ADVICE_SHOWN)
    .map(({ text, chance }) => `${capital(text, language)}\u00a0${percent(chance)}`);
  return t("Best letters: {letters}", { letters: letters.join(" · ") });
}

/** @param {NonNullable<View["played"]>} played @param {View} view @returns {Child} */
function reportOn({ verdict, text, found, isMisaccented }, view) {
  const isAnswer = [...text].length > 1;
  const letter = isolated(capital(text, view.language));
  switch (verdict) {
    case "hit": {
      const said = tn("{letter} is there once.", "{letter} is there {count} times.", found, {
        letter,
      });
      return [h("span", { class: "good" }, said), unseen(" ", spoken(view.pieces))];
    }
    case "miss": {
      const wrongAnswer = isMisaccented
        ? t("Almost! Check the accents.")
        : t("That is not it. Tap a tile to change it.");
      const said = isAnswer ? wrongAnswer : t("There is no {letter}.", { letter });
      return [h("span", { class: "bad" }, said), unseen(" ", triesLeft(view.triesLeft))];
    }
    case "repeated":
      return isAnswer
        ? t("You have tried that already.")
        : t("You have tried {letter} already.", { letter });
    case "cannot fit":
      return t("That cannot fit the board. No try lost.");
    case "stale":
      return t("The game had moved on. This is where it stands.");
    default:
      return t("That is not one of these letters. No try lost.");
  }
}

/** @param {View} view */
function verdictOf({ outcome, secret, translation, clue }) {
  const verdicts = {
    won: t("Solved!"),
    lost: t("Not this time."),
    unfinished: t("Not finished."),
    "": "",
  };
  const isNews = translation && !clue.includes(translation);
  return [
    h(
      "h2",
      { tabindex: -1, autofocus: true },
      verdicts[outcome],
      unseen(" ", secret && verbatim(secret)),
    ),
    isNews && verbatim(inEnglish(translation), { class: "faint" }, "p"),
  ];
}
