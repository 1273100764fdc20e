/** The drawing that shows how many tries have gone: a flower, or a gallows. */
import { remembered, t } from "../locale.js";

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

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** Only the last miss completes the gallows, or bares the flower.
 * @param {number} left @param {number} tries */
export function picture(left, tries) {
  const label = t("Tries left: {count}", { count: left });
  const svg = shape("svg", { viewBox: "0 0 100 100", role: "img", "aria-label": label });
  if (remembered.get("picture") === "gallows") {
    const drawn = Math.floor(((tries - left) * FIGURE.length) / tries);
    svg.append(shape("path", { d: FRAME, class: "frame" }));
    FIGURE.forEach((d, n) => svg.append(shape("path", { d, class: n < drawn ? "limb" : "gone" })));
    return svg;
  }
  svg.append(
    shape("path", { d: STEM, class: "stem" }),
    shape("path", { d: LEAVES, class: "leaf" }),
  );
  for (let petal = 0; petal < tries; petal++) {
    const transform = `rotate(${(360 * petal) / tries} 50 35)`;
    svg.append(shape("path", { d: PETAL, transform, class: petal < left ? "petal" : "gone" }));
  }
  svg.append(shape("circle", { cx: 50, cy: 35, r: 9, class: "heart" }));
  return svg;
}
