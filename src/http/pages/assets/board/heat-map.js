/** @file The board as a heat map, on which the start is chosen. Each square is one pixel of a canvas. */

import { find, html, styled } from "../dom.js";
import { percent } from "../notation.js";

/** @typedef {{ row: number, column: number }} Square */

/** The longest sides on which squares are labelled with their values, and are parted by lines. */
const LABELLED_SIDE = 12;
const RULED_SIDE = 50;
/** The style sheet names the colours `--heat-0` and up. */
const RAMP_STOPS = 5;
/** From this share of the largest value, a label needs the opposite ink. */
const HOT = 0.68;

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class HeatMap {
  #root;
  #squares;
  #onPick;
  #grid = [[0]];
  #largest = 0;
  /** @type {Square} */
  #start = { row: 0, column: 0 };

  /**
   * @param {HTMLElement} root
   * @param {(square: Square) => void} onPick
   */
  constructor(root, onPick) {
    this.#root = root;
    this.#onPick = onPick;
    this.#squares = this.#part(".squares");
    this.#squares.addEventListener("click", (event) => this.#pick(this.#squareAt(event)));
    this.#squares.addEventListener("pointermove", (event) => this.#readOut(this.#squareAt(event)));
    this.#squares.addEventListener("pointerleave", () => this.#readOut(this.#start));
    this.#squares.addEventListener("keydown", (event) => this.#step(event));
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#paint());
  }

  /**
   * @param {number[][]} grid
   * @param {Square} start
   * @param {string} meaning What the values are.
   */
  draw(grid, start, meaning) {
    this.#grid = grid;
    this.#largest = grid.flat().reduce((a, b) => Math.max(a, b));
    const [rows, columns] = [grid.length, grid[0].length];
    const side = Math.max(rows, columns);
    styled(this.#root, { rows, columns });
    this.#squares.classList.toggle("ruled", side <= RULED_SIDE);

    const labels = side <= LABELLED_SIDE ? grid.flat().map((value) => this.#label(value)) : [];
    this.#part(".labels").replaceChildren(...labels);
    this.#part(".rows").replaceChildren(...ruler(rows, side));
    this.#part(".columns").replaceChildren(...ruler(columns, side));
    this.#part(".legend").hidden = this.#largest === 0;
    this.#part(".most").textContent = percent(this.#largest, 3);
    this.#part(".meaning").textContent = this.#largest > 0 ? meaning : "No walk survives this many moves";
    this.#paint();
    this.#mark(start);
  }

  /**
   * @param {string} selector
   * @returns {HTMLElement}
   */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }

  /**
   * @param {number} value
   * @returns {HTMLElement}
   */
  #label(value) {
    return html("span", value > HOT * this.#largest ? { class: "hot" } : {}, value ? percent(value, 2) : "");
  }

  /** Squares of value 0 stay transparent. */
  #paint() {
    const image = new ImageData(this.#grid[0].length, this.#grid.length);
    const ramp = rampOf(this.#root);
    this.#grid.flat().forEach((value, i) => {
      if (value > 0) image.data.set([...shade(ramp, value / this.#largest), 255], 4 * i);
    });
    const canvas = find(this.#root, "canvas", HTMLCanvasElement);
    [canvas.width, canvas.height] = [image.width, image.height];
    canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** @param {Square} start */
  #mark(start) {
    this.#start = start;
    styled(this.#part(".marker"), start);
    this.#readOut(start);
  }

  /** @param {Square} square */
  #readOut({ row, column }) {
    this.#part("output").textContent = `${row}:${column} · ${percent(this.#grid[row][column], 4)}`;
  }

  /** @param {Square} square */
  #pick(square) {
    this.#mark(square);
    this.#onPick(square);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const arrow = ARROWS[event.key];
    if (!arrow || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.#pick(this.#nearest(this.#start.row + arrow[0], this.#start.column + arrow[1]));
  }

  /**
   * @param {MouseEvent} event
   * @returns {Square}
   */
  #squareAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#squares.getBoundingClientRect();
    const [down, across] = [(clientY - top) / height, (clientX - left) / width];
    return this.#nearest(down * this.#grid.length, across * this.#grid[0].length);
  }

  /**
   * @param {number} row
   * @param {number} column
   * @returns {Square}
   */
  #nearest(row, column) {
    /** @type {(place: number, count: number) => number} */
    const within = (place, count) => Math.max(0, Math.min(Math.floor(place), count - 1));
    return { row: within(row, this.#grid.length), column: within(column, this.#grid[0].length) };
  }
}

/**
 * The numbers along one edge: all of them on a small board, and otherwise the first and the last.
 * @param {number} count
 * @param {number} side The board's longer side.
 * @returns {HTMLElement[]}
 */
function ruler(count, side) {
  const indices = side <= LABELLED_SIDE ? Array(count).keys() : new Set([0, count - 1]);
  return [...indices].map((index) => styled(html("span", {}, String(index)), { at: (index + 0.5) / count }));
}

/**
 * The theme's colours from cold to hot, each as red, green and blue.
 * @param {Element} element
 * @returns {number[][]}
 */
function rampOf(element) {
  const style = getComputedStyle(element);
  return Array.from({ length: RAMP_STOPS }, (_, stop) => {
    const pairs = style.getPropertyValue(`--heat-${stop}`).match(/\w\w/g) ?? [];
    return pairs.map((pair) => parseInt(pair, 16));
  });
}

/**
 * @param {number[][]} ramp
 * @param {number} heat From 0 to 1.
 * @returns {number[]}
 */
function shade(ramp, heat) {
  const place = heat * (ramp.length - 1);
  const [colder, hotter] = [ramp[Math.floor(place)], ramp[Math.ceil(place)]];
  return colder.map((channel, i) => channel + (hotter[i] - channel) * (place % 1));
}
