/** The code in which a pupil's games go back to the teacher. `export/results.py` has its format. */
/** @import {Lesson, Progress} from "./progress.js" */
import { base32Of, binary, checksum } from "../bytes.js";
import { RUN_BITS } from "./progress.js";

const [LENGTH_BITS, CHECKSUM_BITS, SAMPLE_BITS, TAG_BITS] = [20, 35, 16, 23];

/** In Elias's gamma code. @param {number} value */
function numberBits(value) {
  const digits = (value + 1).toString(2);
  return "0".repeat(digits.length - 1) + digits;
}

/** @param {string} text */
function textBits(text) {
  const points = Array.from(text, (character) => Number(character.codePointAt(0)));
  const alphabet = [...new Set(points)].sort((one, other) => one - other);
  const width = Math.max(alphabet.length - 1, 1).toString(2).length;
  return [
    numberBits(alphabet.length),
    ...alphabet.map((point, n) => numberBits(point - (alphabet[n - 1] ?? -1) - 1)),
    numberBits(points.length),
    ...points.map((point) => binary(alphabet.indexOf(point), width)),
  ].join("");
}

/** @param {Lesson} lesson @param {string} name @param {Progress} progress */
export function resultCode({ rules, sample, tasks }, name, progress) {
  const tags = new Set(tasks.map(([tag]) => tag));
  const games = progress.games.filter(({ tag }) => tags.has(tag));
  let clock = 0;
  const times = games.map(({ minute }) => {
    const passed = Math.max(minute - clock, 0); // a device's clock can be set back
    clock += passed;
    return numberBits(passed);
  });
  const bits = [
    textBits(`${name}\n${rules}`),
    binary(progress.run, RUN_BITS),
    numberBits(sample.length),
    ...sample.map((each) => binary(each, SAMPLE_BITS)),
    textBits(games.map(({ marks }) => `${marks[0]} `).join("")),
    textBits(games.flatMap(({ marks }) => marks.slice(1)).join("\n")),
    ...games.map(({ tag }, n) => binary(tag, TAG_BITS) + times[n]),
  ];
  const body = base32Of(bits.join(""));
  const check = binary(checksum(body), CHECKSUM_BITS) + binary(body.length, LENGTH_BITS);
  return `phr1${base32Of(check)}${body}`;
}
