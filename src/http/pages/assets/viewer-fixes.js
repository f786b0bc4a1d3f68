/**
 * @file What the vendored viewer gets wrong, mended from outside so that its file stays as published.
 * These reach into its elements, so `tests/browser/docs.test.js` must pass with any new version.
 */

import { find, findAll } from "./dom.js";

/** @typedef {HTMLElement & { shadowRoot: ShadowRoot, loadSpec(spec: object | string): Promise<void> }} Viewer */

/**
 * A reviver that turns a parameter's or a body's `example` into the equivalent `examples`.
 * In the short form, the viewer passes over a 0 or an object, and so offers a request that is refused.
 * @param {string} _key
 * @param {any} node
 * @returns {unknown}
 */
export function nameExample(_key, node) {
  if (!node?.schema || !("example" in node)) return node;
  const { example: value, ...rest } = node;
  return { ...rest, examples: { Example: { value } } };
}

/** Mends the forms that try a request. It must run before the viewer has made any. */
export function mendRequests() {
  const request = /** @type {any} */ (customElements.get("api-request"));
  request.prototype.generateCURLSyntax = curlLine;

  const wrapping = new CSSStyleSheet();
  wrapping.replaceSync("pre, pre code { white-space: pre-wrap !important; overflow-wrap: anywhere }");
  request.elementStyles.push(wrapping);

  request.addInitializer((/** @type {any} */ form) =>
    form.addController({
      hostUpdated() {
        nameControls(form.shadowRoot);
        keepFocus(form.shadowRoot);
      },
    }),
  );
}

/**
 * A button drops the focus when it is disabled or removed. TRY and CLEAR do no harm if they stay enabled.
 * @param {ShadowRoot} form
 */
function keepFocus(form) {
  for (const trigger of findAll(form, "button:disabled", HTMLButtonElement)) trigger.disabled = false;
  for (const trigger of findAll(form, "[part~=btn-clear-response]", HTMLElement)) {
    trigger.onclick = () => find(form, "[part~=btn-try]", HTMLElement).focus();
  }
}

/**
 * A screen reader cannot tell which name stands beside which box.
 * @param {ShadowRoot} form
 */
function nameControls(form) {
  for (const control of findAll(form, "input, select, textarea", HTMLElement)) {
    control.ariaLabel ??= control.dataset.pname ?? (control.matches("select") ? "Example or type" : "Body");
  }
}

/**
 * Makes a choice in the menu move the focus, and lets `toggle` open the menu on a narrow screen.
 * @param {Viewer} viewer
 * @param {HTMLButtonElement} toggle
 */
export function mendMenu(viewer, toggle) {
  toggle.addEventListener("click", () => {
    const menu = find(viewer.shadowRoot, "#nav-bar", Element);
    toggle.ariaExpanded = String(menu.classList.toggle("floating-nav"));
  });

  /** @param {Event} event */
  const focusChoice = (event) => {
    if (event instanceof KeyboardEvent && event.key !== "Enter") return;
    const item = event.target instanceof Element && event.target.closest("[data-action=navigate]");
    const section = item && viewer.shadowRoot.getElementById(item.getAttribute("data-content-id") ?? "");
    if (!section) return;
    section.tabIndex = -1;
    section.focus({ preventScroll: true });
    toggle.ariaExpanded = "false";
  };
  // The viewer stops these events from bubbling.
  for (const type of ["click", "keyup"])
    viewer.shadowRoot.addEventListener(type, focusChoice, { capture: true });
}

/**
 * The request as it was sent. The viewer's own version parses the body, which rounds an integer past 2^53.
 * @this {HTMLElement}
 * @param {string | URL} url
 * @param {Headers} headers
 * @param {{ body?: unknown }} options
 * @returns {string}
 */
function curlLine(url, headers, options) {
  /** @type {(text: unknown) => string} */
  const quoted = (text) => `'${String(text).replaceAll("'", "'\\''")}'`;
  return [
    `curl -X ${this.getAttribute("method")?.toUpperCase()} ${quoted(url)}`,
    ...[...headers].map(([name, value]) => `-H ${quoted(`${name}: ${value}`)}`),
    ...(options.body ? [`--data-raw ${quoted(options.body)}`] : []),
  ].join(" \\\n  ");
}
