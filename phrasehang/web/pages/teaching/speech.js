/** Says a word with one of the device's own voices. A voice that sends text away is never used. */
import { button, icon } from "../core/controls.js";
import { redraw } from "../core/html.js";
import { t } from "../core/locale.js";
import { ICONS } from "../parts/icons.js";

/** Other names that devices give a language. @type {Record<string, string>} */
const ALSO_CALLED = { nb: "no", fil: "tl", id: "in" };

// A browser may list its voices only after it is first asked for them.
window.speechSynthesis?.addEventListener?.("voiceschanged", redraw);

/** @param {string} language */
function voiceFor(language) {
  const names = [language, ALSO_CALLED[language]];
  const local = (window.speechSynthesis?.getVoices() ?? []).filter(
    ({ lang, localService }) => localService && names.includes(lang.split(/[-_]/)[0].toLowerCase()),
  );
  return local.find((voice) => voice.default) ?? local[0];
}

/** Nothing, where the device has no such voice. @param {string} text @param {string} language */
export function listenButton(text, language) {
  const voice = voiceFor(language);
  const say = () => {
    speechSynthesis.cancel();
    const utterance = new SpeechSynthesisUtterance(text.replace(/\s*\/\s*/g, ", ").trim());
    speechSynthesis.speak(Object.assign(utterance, { voice, lang: voice.lang }));
  };
  return voice && button([icon(ICONS.speaker), t("Listen")], say);
}
