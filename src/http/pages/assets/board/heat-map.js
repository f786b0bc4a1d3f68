/** @file The board as a heat map, on which the start and the target are picked by pointer or by arrow keys. */

import { find, svg } from "../dom.js";
import { Picture } from "../picture.js";
import {
  frameOf,
  labels,
  legend,
  LEGEND_HEIGHT,
  marker,
  RULER,
  rulers,
  rules,
  squares,
} from "./map-shapes.js";
import { paletteOf } from "./palette.js";
import { named, spelled } from "./squares.js";

/** @import { Gesture } from "../field.js" */
/** @import { Square } from "./squares.js" */
/** @typedef {(value: number, digits: number) => string} Format */
/** @typedef {{ grid: number[][], title: string, format: Format }} Content */
/** @typedef {(square: Square | undefined, gesture: Gesture) => void} OnPick With no square, it drops the target. */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class HeatMap {
  #picture;
  #output;
  #picking;
  #onPick;
  #markers = svg("g");
  /** @type {Content} */
  #content = { grid: [[0]], title: "", format: String };
  #frame = frameOf({ height: 1, width: 1 }, 0);
  /** @type {{ start: Square, target?: Square }} */
  #picked = { start: { row: 0, column: 0 } };

  /**
   * @param {HTMLElement} panel
   * @param {() => "start" | "target"} picking Tells which square a click or a key moves.
   * @param {OnPick} onPick
   */
  constructor(panel, picking, onPick) {
    this.#picture = new Picture(panel, (width) => this.#render(width));
    this.#output = find(panel, "output", HTMLElement);
    this.#picking = picking;
    this.#onPick = onPick;
    const board = find(panel, ".picture", HTMLElement);
    board.addEventListener("click", (event) => this.#click(event));
    board.addEventListener("keydown", (event) => this.#step(event));
    board.addEventListener("pointermove", (event) => this.#readOut(this.#squareAt(event)));
    board.addEventListener("pointerleave", () => this.#readOut());
  }

  /**
   * @param {Content} content
   * @param {{ start: Square, target?: Square }} picked
   */
  draw(content, picked) {
    this.#content = content;
    this.#picked = picked;
    this.#picture.render();
  }

  /** @param {number} room */
  #render(room) {
    const { grid, title, format } = this.#content;
    const frame = frameOf({ height: grid.length, width: grid[0].length }, room);
    const [largest, palette] = [largestOf(grid), paletteOf(this.#picture.svg)];
    const shades = grid.map((row) =>
      row.map((value) =>
        value > 0 ? palette[Math.round((value / largest) * (palette.length - 1))] : undefined,
      ),
    );
    this.#frame = frame;
    this.#picture.draw(title, room, frame.bottom + RULER + LEGEND_HEIGHT, [
      squares(frame, shades),
      ...rules(frame),
      rulers(frame),
      this.#markers,
      ...labels(frame, shades, ({ row, column }) => format(grid[row][column], 2)),
      ...(largest > 0 ? [legend(frame.bottom + RULER, room, palette, format(largest, 3))] : []),
    ]);
    this.#mark();
  }

  #mark() {
    const { start, target } = this.#picked;
    const ring = target ? [marker(this.#frame, target, "target")] : [];
    this.#markers.replaceChildren(marker(this.#frame, start, "start"), ...ring);
    this.#readOut();
  }

  /** @param {Square} square */
  #readOut(square = this.#cursor) {
    const { grid, format } = this.#content;
    this.#output.textContent = `${named(square, this.#frame)} · ${format(grid[square.row][square.column], 4)}`;
  }

  /** @returns {Square} The square that the arrow keys move. */
  get #cursor() {
    return this.#picked[this.#picking()] ?? this.#picked.start;
  }

  /**
   * @param {Square | undefined} square
   * @param {Gesture} gesture
   */
  #pick(square, gesture) {
    this.#picked = { ...this.#picked, [this.#picking()]: square };
    this.#mark();
    this.#onPick(square, gesture);
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const [square, { target }] = [this.#squareAt(event), this.#picked];
    if (!square) return;
    const drops = this.#picking() === "target" && target && spelled(target) === spelled(square);
    this.#pick(drops ? undefined : square, "choosing");
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    const square = this.#onBoard(this.#cursor.row + arrow[0], this.#cursor.column + arrow[1]);
    // Each press aborts the round before it, whose map would put the marker back.
    if (square) this.#pick(square, "typing");
  }

  /**
   * @param {MouseEvent} event
   * @returns {Square | undefined}
   */
  #squareAt({ clientX, clientY }) {
    const { x, y } = this.#picture.svg.getBoundingClientRect();
    const { left, top, across, down } = this.#frame;
    return this.#onBoard(Math.floor((clientY - y - top) / down), Math.floor((clientX - x - left) / across));
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {Square | undefined}
   */
  #onBoard(row, column) {
    return this.#content.grid[row]?.[column] === undefined ? undefined : { row, column };
  }
}

/**
 * @param {number[][]} grid
 * @returns {number}
 */
export function largestOf(grid) {
  return grid.flat().reduce((a, b) => Math.max(a, b));
}
