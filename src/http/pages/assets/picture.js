/** @file An SVG drawing that can be downloaded. It is drawn in pixels, so its text keeps its size on any screen. */

import { find, findAll, svg } from "./dom.js";
import { saveFile } from "./files.js";

/** What the style sheets give to a drawing, and a file must carry itself. */
const PRESENTATION = [
  ...[
    "fill",
    "opacity",
    "stroke",
    "stroke-width",
    "stroke-dasharray",
    "stroke-linecap",
    "stroke-linejoin",
    "shape-rendering",
  ],
  ...["font-family", "font-size", "font-weight", "text-anchor", "dominant-baseline"],
];
/** Room in a file for the title above the drawing, and on its other sides. */
const MARGIN = { top: 44, side: 16 };
const TITLE_CHARACTER_WIDTH = 7.5;

export class Picture {
  #panel;
  #render;
  #title = "";

  /**
   * @param {HTMLElement} panel It has a `.picture` with an `svg`, and a `.save-svg` button.
   * @param {(width: number) => void} render Calls `draw`, for the width that there is room for.
   */
  constructor(panel, render) {
    this.#panel = panel;
    this.#render = render;
    this.svg = find(panel, ".picture svg", SVGSVGElement);
    find(panel, ".save-svg", HTMLElement).addEventListener("click", () =>
      saveFile(this.#title, "svg", new XMLSerializer().serializeToString(this.#standalone())),
    );

    let width = 0;
    new ResizeObserver(() => {
      if (width !== panel.clientWidth) requestAnimationFrame(() => this.render());
      width = panel.clientWidth;
    }).observe(panel);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.render());
  }

  /** Draws it afresh, unless its view is hidden. It measures its panel, since a note may be in its own place. */
  render() {
    const room = this.#panel.clientWidth - 2 * parseFloat(getComputedStyle(this.#panel).paddingLeft);
    if (room > 0) this.#render(Math.floor(room));
  }

  /**
   * @param {string} title What it shows, in words that stand on their own.
   * @param {number} width
   * @param {number} height
   * @param {SVGElement[]} shapes
   */
  draw(title, width, height, shapes) {
    this.#title = title;
    this.svg.ariaLabel = title;
    this.svg.setAttribute("width", String(width));
    this.svg.setAttribute("height", String(height));
    this.svg.replaceChildren(...shapes);
  }

  /** @returns {SVGSVGElement} A copy that needs no style sheet, with a background and its title. */
  #standalone() {
    const copy = /** @type {SVGSVGElement} */ (this.svg.cloneNode(true));
    const originals = findAll(this.svg, "*", SVGElement);
    findAll(copy, "*", SVGElement).forEach((shape, i) => {
      const style = getComputedStyle(originals[i]);
      for (const property of PRESENTATION) shape.setAttribute(property, style.getPropertyValue(property));
    });

    const theme = getComputedStyle(this.svg);
    const inner = Math.max(this.svg.width.baseVal.value, TITLE_CHARACTER_WIDTH * this.#title.length);
    const [width, height] = [
      inner + 2 * MARGIN.side,
      this.svg.height.baseVal.value + MARGIN.top + MARGIN.side,
    ];
    const ink = { fill: theme.color, "font-family": theme.fontFamily, "font-size": 14 };
    return svg(
      "svg",
      { width, height, viewBox: `0 0 ${width} ${height}` },
      svg("rect", { width, height, fill: theme.getPropertyValue("--surface") }),
      svg("text", { x: MARGIN.side, y: MARGIN.top / 2, ...ink }, this.#title),
      svg("g", { transform: `translate(${MARGIN.side} ${MARGIN.top})` }, ...copy.children),
    );
  }
}
