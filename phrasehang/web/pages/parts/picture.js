/** The drawing that shows how many tries have gone: a flower, or a gallows. */
import { h } from "../core/html.js";
import { tn } from "../core/locale.js";
import { remembered } from "../core/storage.js";

const FRAME = "M8 94h44M22 94V8h44v10M22 26 40 8";
const FIGURE = [
  "M66 18a10 10 0 1 0 .01 0",
  "M66 38v28",
  "M66 45 53 57",
  "M66 45 79 57",
  "M66 66 55 84",
  "M66 66 77 84",
];
const STEM = "M50 46v48M28 94h44";
const LEAVES = "M50 86q2-16 20-16q-2 16-20 16M50 80q-2-12-16-12q2 12 16 12";
const PETAL = "M50 28c-13-8-11-25 0-25s13 17 0 25";

/** Only the last miss completes it. @param {number} left @param {number} tries */
function gallows(left, tries) {
  const drawn = Math.floor(((tries - left) * FIGURE.length) / tries);
  const limbs = FIGURE.map((d, n) => h("path", { d, class: n < drawn ? "limb" : "gone" }));
  return [h("path", { d: FRAME, class: "frame" }), limbs];
}

/** @param {number} left @param {number} tries */
function flower(left, tries) {
  const petals = Array.from({ length: tries }, (_, petal) => {
    const transform = `rotate(${(360 * petal) / tries} 50 35)`;
    return h("path", { d: PETAL, transform, class: petal < left ? "petal" : "gone" });
  });
  return [
    h("path", { d: STEM, class: "stem" }),
    h("path", { d: LEAVES, class: "leaf" }),
    petals,
    h("circle", { cx: 50, cy: 35, r: 9, class: "heart" }),
  ];
}

/** @param {number} left */
export function triesLeft(left) {
  return tn("{count} try left", "{count} tries left", left);
}

/** @param {number} left @param {number} tries */
export function picture(left, tries) {
  const draw = remembered.get("picture") === "gallows" ? gallows : flower;
  return h(
    "figure",
    { class: "picture" },
    h("svg", { viewBox: "0 0 100 100", "aria-hidden": true }, draw(left, tries)),
    h("figcaption", {}, triesLeft(left)),
  );
}
