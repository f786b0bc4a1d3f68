/** @file The board as a heat map, with its marked squares, and a readout of the one that the user is at. */

import { find, svg } from "../dom.js";
import { Picture } from "../picture.js";
import {
  frameOf,
  labels,
  legend,
  LEGEND_HEIGHT,
  marker,
  route,
  RULER,
  rulers,
  rules,
  squares,
  walls,
} from "./map-shapes.js";
import { paletteOf } from "./palette.js";
import { Picker } from "./picker.js";
import { named, parsed, spelled } from "./squares.js";

/** @import { Form } from "../form.js" */
/** @import { Marks } from "./picker.js" */
/** @import { Square } from "./squares.js" */
/** @typedef {(value: number, digits: number) => string} Format */

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {(number | null)[][]} grid A square with no value is left bare.
 * @property {Format} format For the squares and the legend.
 * @property {(value: number | null) => string} describe For the readout.
 * @property {Square[]} [path] One to draw.
 */

export class HeatMap {
  #picture;
  #output;
  #picker;
  #walls = svg("g");
  #markers = svg("g");
  /** @type {Content | undefined} */
  #content;
  #frame = frameOf({ height: 1, width: 1 }, 0);

  /**
   * @param {HTMLElement} panel
   * @param {Form} form It gets the squares that are picked.
   */
  constructor(panel, form) {
    this.#picture = new Picture(panel, (width) => this.#render(width));
    this.#output = find(panel, "output", HTMLElement);
    this.#picker = new Picker(find(panel, ".picture", HTMLElement), form, {
      squareAt: (event) => this.#squareAt(event),
      onMark: () => this.#mark(),
      onPoint: () => this.#readOut(),
    });
  }

  /**
   * @param {Content} content
   * @param {Marks} marks
   */
  draw(content, marks) {
    this.#content = content;
    this.#picker.reset({ height: content.grid.length, width: content.grid[0].length }, marks);
    this.#picture.render();
  }

  /** @param {number} room */
  #render(room) {
    if (!this.#content) return;
    const { grid, title, format, path = [] } = this.#content;
    const frame = frameOf({ height: grid.length, width: grid[0].length }, room);
    const [largest, palette] = [largestOf(grid), paletteOf(this.#picture.svg)];
    const shades = grid.map((row) =>
      row.map((value) =>
        value === null ? undefined : palette[Math.round((value / (largest || 1)) * (palette.length - 1))],
      ),
    );
    this.#frame = frame;
    this.#picture.draw(title, room, frame.bottom + RULER + LEGEND_HEIGHT, [
      squares(frame, shades),
      ...rules(frame),
      rulers(frame),
      route(frame, path, shades),
      ...labels(frame, shades, ({ row, column }) => format(grid[row][column] ?? 0, 2)),
      this.#walls,
      this.#markers,
      ...(largest > 0 ? [legend(frame.bottom + RULER, room, palette, format(largest, 3))] : []),
    ]);
    this.#mark();
  }

  /** Draws what the user has picked, without waiting for the answer to it. */
  #mark() {
    const [frame, { start, target, blocked }] = [this.#frame, this.#picker.marks];
    this.#walls.replaceChildren(walls(frame, [...blocked].map(parsed)));
    this.#markers.replaceChildren(
      marker(frame, start, "start"),
      ...(target ? [marker(frame, target, "target")] : []),
      ...(this.#picker.isDrawing ? [marker(frame, this.#picker.cursor, "pen")] : []),
    );
    this.#readOut();
  }

  #readOut() {
    if (!this.#content) return;
    const square = this.#picker.hovered ?? this.#picker.cursor;
    const isBlocked = this.#picker.marks.blocked.has(spelled(square));
    const value = isBlocked
      ? "blocked"
      : this.#content.describe(this.#content.grid[square.row][square.column]);
    this.#output.textContent = `${named(square, this.#frame)} · ${value}`;
  }

  /**
   * @param {MouseEvent} event
   * @returns {Square} It may be off the board.
   */
  #squareAt({ clientX, clientY }) {
    const { x, y } = this.#picture.svg.getBoundingClientRect();
    const { left, top, across, down } = this.#frame;
    return { row: Math.floor((clientY - y - top) / down), column: Math.floor((clientX - x - left) / across) };
  }
}

/**
 * @param {(number | null)[][]} grid
 * @returns {number}
 */
export function largestOf(grid) {
  let largest = 0;
  for (const value of grid.flat()) largest = Math.max(largest, value ?? 0);
  return largest;
}
