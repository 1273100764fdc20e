/** What the browser remembers. Where its storage is off, a value lasts until the page is left. */

/** @param {() => Storage} storage */
function memoryIn(storage) {
  /** @type {Map<string, string>} */
  const unstored = new Map();
  return {
    /** @param {string} name */
    get(name) {
      try {
        return unstored.get(name) ?? storage().getItem(`phrasehang ${name}`) ?? "";
      } catch {
        return "";
      }
    },
    /** @param {string} name @param {string} value */
    set(name, value) {
      try {
        storage().setItem(`phrasehang ${name}`, value);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}

export const remembered = memoryIn(() => localStorage);
/** It outlasts a reload, but not the tab. */
export const rememberedInTab = memoryIn(() => sessionStorage);
