/**
 * The renderer. A view describes its elements with `h`, and each drawing changes only what differs,
 * so focus, the caret and an input method are left in peace. Text never becomes markup.
 */

/**
 * @typedef {(event: any) => unknown} Listener
 * @typedef {Record<string, string | number | boolean | null | undefined | Listener>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: Child[]}} Described
 * @typedef {Described | string | number | boolean | null | undefined | Children} Child
 * @typedef {Array<Child>} Children
 * @typedef {{identity: string, attributes: Attributes, isBusy?: boolean}} Drawn
 */

const SVG = "http://www.w3.org/2000/svg";
// The visitor changes these too, so they are compared with the element, not with the last drawing.
const LIVE_PROPERTIES = ["value", "checked"];

/** @type {WeakMap<Node, Drawn>} */
const drawnAs = new WeakMap();
/** @type {(() => void)[]} */
let afterwards = [];
/** @type {EventTarget | null} */
let composingIn = null;
let isDue = false;
let drawAll = () => {};
let onFailure = (/** @type {unknown} */ error) => console.error(error);

/**
 * Describe an element. Among `attributes`:
 * - a function listens to the event of that name, and the page is drawn again after it;
 * - `--name` is a custom property of its style;
 * - `key` tells it from its siblings where their order changes;
 * - `autofocus` takes the focus when it appears;
 * - `drawn` is called with the element after each drawing.
 * @param {string} tag @param {Attributes} [attributes] @param {...Child} children
 * @returns {Described}
 */
export function h(tag, attributes = {}, ...children) {
  return { tag, attributes, children };
}

/**
 * @param {Element} root
 * @param {() => Child} view
 * @param {(error: unknown) => void} fail hears of each listener that throws or rejects
 */
export function mount(root, view, fail) {
  onFailure = fail;
  drawAll = () => patchChildren(root, [view()]);
  root.addEventListener("compositionstart", (event) => (composingIn = event.target), true);
  root.addEventListener("compositionend", () => (composingIn = null), true);
  addEventListener("resize", redraw);
  redraw();
}

/** Draw the page again, soon. Listeners and requests do this by themselves. */
export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    drawAll();
    const steps = afterwards;
    afterwards = [];
    for (const step of steps) step();
  });
}

/** @param {() => void} step to take once the page shows the present state */
export function afterDrawing(step) {
  afterwards.push(step);
  redraw();
}

/**
 * Run what the visitor asked for. The page is drawn when it starts and ends, and a failure is shown.
 * @param {() => unknown} work
 */
export async function attempt(work) {
  try {
    const result = work();
    redraw();
    await result;
  } catch (error) {
    onFailure(error);
  }
  redraw();
}

/**
 * Each child by its place in the nested lists, so one that comes or goes disturbs no other.
 * @param {Child[]} children @param {string} path @param {Map<string, Described | string>} found
 */
function identify(children, path = "", found = new Map()) {
  children.forEach((child, place) => {
    if (Array.isArray(child)) identify(child, `${path}${place}.`, found);
    else if (child && typeof child === "object") {
      const { key } = child.attributes;
      found.set(`${path}${key === undefined ? place : `=${key}`} ${child.tag}`, child);
    } else if (typeof child === "number" || (child && child !== true)) {
      found.set(`${path}${place}`, String(child));
    }
  });
  return found;
}

/** @param {Element} parent @param {Child[]} children */
function patchChildren(parent, children) {
  const wanted = identify(children);
  /** @type {Map<string, Node>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = drawnAs.get(node)?.identity;
    if (identity && wanted.has(identity)) kept.set(identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const node = kept.get(identity) ?? create(child, identity, parent);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child !== "string") patchElement(/** @type {HTMLElement} */ (node), child);
    else if (node.nodeValue !== child) node.nodeValue = child;
  }
}

/** @param {Described | string} child @param {string} identity @param {Element} parent */
function create(child, identity, parent) {
  let node;
  if (typeof child === "string") node = document.createTextNode(child);
  else if (child.tag === "svg" || parent.namespaceURI === SVG) {
    node = document.createElementNS(SVG, child.tag);
  } else node = document.createElement(child.tag);
  drawnAs.set(node, { identity, attributes: {} });
  return node;
}

/** @param {HTMLElement} element @param {Described} described */
function patchElement(element, { attributes, children }) {
  const drawn = /** @type {Drawn} */ (drawnAs.get(element));
  const old = drawn.attributes;
  drawn.attributes = attributes;
  for (const name of Object.keys({ ...old, ...attributes })) {
    if (attributes[name] !== old[name]) setAttribute(element, name, attributes[name]);
  }
  patchChildren(element, children);
  for (const name of LIVE_PROPERTIES) {
    const value = typeof attributes[name] === "number" ? `${attributes[name]}` : attributes[name];
    const differs = value !== undefined && Reflect.get(element, name) !== value;
    if (differs && element !== composingIn) Reflect.set(element, name, value);
  }
  const hook = attributes.drawn;
  if (typeof hook === "function") afterwards.push(() => hook(element));
  if (attributes.autofocus && !old.autofocus) afterwards.push(() => element.focus());
}

/** @param {HTMLElement} element @param {string} name @param {Attributes[string]} value */
function setAttribute(element, name, value) {
  if (name === "key" || name === "drawn") return;
  if (LIVE_PROPERTIES.includes(name) && element.localName !== "option") return;
  const isAbsent = (value ?? null) === null || (value === false && !name.startsWith("aria-"));
  if (typeof value === "function") element.addEventListener(name, dispatch);
  else if (name.startsWith("--")) element.style.setProperty(name, isAbsent ? "" : `${value}`);
  else if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, `${value}`);
}

/** A button or a form does nothing more until its last press has finished. @param {Event} event */
async function dispatch(event) {
  const drawn = /** @type {Drawn} */ (drawnAs.get(/** @type {Node} */ (event.currentTarget)));
  const listener = drawn.attributes[event.type];
  const isPress = event.type === "click" || event.type === "submit";
  if (event.type === "submit") event.preventDefault();
  if (typeof listener !== "function" || (isPress && drawn.isBusy)) return;
  if (isPress) drawn.isBusy = true;
  await attempt(() => listener(event));
  if (isPress) drawn.isBusy = false;
}
