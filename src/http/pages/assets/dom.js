/** @file Finding and making elements. Strings only ever become text, never markup. */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * The first element below `root` that matches, which must be a `type`.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function find(root, selector, type) {
  const element = root.querySelector(selector);
  if (element instanceof type) return element;
  throw new TypeError(`The page has no ${type.name} at ${selector}.`);
}

/**
 * All the elements below `root` that match, and are a `type`.
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function findAll(root, selector, type) {
  return [...root.querySelectorAll(selector)].flatMap((element) =>
    element instanceof type ? [element] : [],
  );
}

/**
 * The words of an attribute that lists some, parted by spaces.
 * @param {Element} element
 * @param {string} attribute
 * @returns {string[]}
 */
export function listed(element, attribute) {
  return element.getAttribute(attribute)?.split(" ") ?? [];
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Attributes} [attributes]
 * @returns {HTMLButtonElement}
 */
export function button(label, action, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Hands numbers to the style sheets as custom properties.
 * @template {ElementCSSInlineStyle} T
 * @param {T} element
 * @param {Record<string, number>} properties Names without their `--`.
 * @returns {T}
 */
export function styled(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/**
 * Makes an element scroll, at a height that cuts no row in half.
 * @param {HTMLElement} scroller It has one child.
 * @param {Element[]} rows
 * @param {number} most Its greatest height in pixels, unless its first row is higher.
 * @returns {HTMLElement}
 */
export function limitToWholeRows(scroller, rows, most) {
  const content = scroller.children[0];
  const observer = new ResizeObserver(() => {
    if (!content.isConnected) return observer.disconnect();
    const { top } = content.getBoundingClientRect();
    const ends = rows.map((row) => row.getBoundingClientRect().bottom - top);
    styled(scroller, { height: Math.ceil(ends.findLast((end) => end <= most) ?? ends[0] ?? 0) });
  });
  observer.observe(content);
  scroller.classList.add("scroller");
  return styled(scroller, { height: most });
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}
