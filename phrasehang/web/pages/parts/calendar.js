/** A month of daily puzzles. A day opens its game, or its puzzle if that was missed. */
/** @import {Daily} from "../types.js" */
import { button } from "../core/controls.js";
import { h } from "../core/html.js";
import { hello, isoDate, t } from "../core/locale.js";

const A_MONDAY = new Date(2024, 0, 1);
const SIGNS = { won: "✓", lost: "✕", open: "…", missed: "" };

/** @param {Date} date @param {Intl.DateTimeFormatOptions} options */
const formatted = (date, options) => date.toLocaleDateString(hello.locale, options);

/** @param {Date} date @param {number} days */
const later = (date, days) => new Date(date.getFullYear(), date.getMonth(), date.getDate() + days);

export class Calendar {
  /** @param {Daily[]} dailies @param {string} firstDay the date of the first puzzle */
  constructor(dailies, firstDay) {
    this.dailies = dailies;
    this.firstDay = firstDay;
    this.month = new Date(new Date().getFullYear(), new Date().getMonth(), 1);
  }

  /** @param {string} language */
  draw(language) {
    const { month } = this;
    const start = later(month, -((month.getDay() + 6) % 7));
    const weeks = Array.from({ length: 6 }, (_, week) => later(start, 7 * week))
      .filter((monday) => monday <= month || monday.getMonth() === month.getMonth())
      .map((monday) => Array.from({ length: 7 }, (_, day) => later(monday, day)));
    const weekdays = weeks[0].map((_, day) =>
      h("th", {}, formatted(later(A_MONDAY, day), { weekday: "short" })),
    );
    const cell = (/** @type {Date} */ date) =>
      h("td", {}, date.getMonth() === month.getMonth() && this.day(date, language));
    return h(
      "div",
      { class: "calendar" },
      h(
        "div",
        { class: "row spread" },
        this.turner(-1, "‹", t("The month before")),
        h("b", { role: "status" }, formatted(month, { month: "long", year: "numeric" })),
        this.turner(1, "›", t("The month after")),
      ),
      h(
        "table",
        {},
        h("thead", {}, h("tr", {}, weekdays)),
        h(
          "tbody",
          {},
          weeks.map((week) => h("tr", {}, week.map(cell))),
        ),
      ),
    );
  }

  /** @param {number} step @param {string} sign @param {string} name */
  turner(step, sign, name) {
    const other = new Date(this.month.getFullYear(), this.month.getMonth() + step, 1);
    const itsName = isoDate(other).slice(0, 7);
    const exists = itsName >= this.firstDay.slice(0, 7) && itsName <= isoDate().slice(0, 7);
    const turn = () => exists && (this.month = other);
    return button(sign, turn, { class: "small", "aria-label": name, "aria-disabled": !exists });
  }

  /** @param {Date} date @param {string} language */
  day(date, language) {
    const [name, today] = [isoDate(date), isoDate()];
    if (name < this.firstDay || name > today)
      return h("span", { class: "day faint" }, date.getDate());
    const played = this.dailies.find((each) => each.date === name && each.language === language);
    const state = !played
      ? "missed"
      : played.outcome === "won" || played.outcome === "lost"
        ? played.outcome
        : "open";
    const said = {
      won: t("Solved!"),
      lost: t("Not solved."),
      open: t("Not finished."),
      missed: t("Not played yet."),
    };
    const attributes = {
      class: `day ${state}`,
      href: `#/daily/${language}/${name}`,
      "aria-label": `${formatted(date, { day: "numeric", month: "long" })}. ${said[state]}`,
      "aria-current": name === today ? "date" : null,
    };
    return h("a", attributes, date.getDate(), h("small", {}, SIGNS[state]));
  }
}
