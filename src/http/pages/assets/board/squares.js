/** @file A board's size and its squares, as the form and the service write them. */

/** @import { Params } from "../api.js" */
/** @typedef {{ row: number, column: number }} Square */
/** @typedef {{ height: number, width: number }} Board */

const FILES = "abcdefghijklmnopqrstuvwxyz";

/**
 * @param {string} size One side, or rows by columns.
 * @returns {Params}
 */
export function sidesOf(size) {
  const match = /^(.*)[x×](.*)$/i.exec(size);
  return match ? { height: match[1], width: match[2] } : { n: size };
}

/**
 * @param {Params} sides
 * @returns {boolean}
 */
export function isEndless({ n = "" }) {
  return /^\s*inf/i.test(n);
}

/**
 * @param {Params} sides
 * @returns {Board}
 */
export function boardOf({ n, height = n, width = n }) {
  if (isEndless({ n })) return { height: Infinity, width: Infinity };
  return { height: Number(height), width: Number(width) };
}

/**
 * @param {Params} question As the service understood it. Only an endless board's has a `start`.
 * @returns {{ start: Square, target?: Square }}
 */
export function squaresOf({ row = "0", column = "0", start = `${row}:${column}`, target }) {
  return { start: parsed(start), target: target ? parsed(target) : undefined };
}

/**
 * @param {Params} question As the service understood it.
 * @returns {Square[]}
 */
export function blockedOf({ blocked }) {
  return blocked ? blocked.split(",").map(parsed) : [];
}

/**
 * @param {string} text A square as `spelled` writes it.
 * @returns {Square}
 */
export function parsed(text) {
  const [row, column] = text.split(":").map(Number);
  return { row, column };
}

/**
 * @param {Square} square
 * @returns {string}
 */
export function spelled({ row, column }) {
  return `${row}:${column}`;
}

/**
 * @param {string} text A square, as in "2:2", "(2, 2)", "c6" or "center".
 * @param {Board} board
 * @returns {number[] | undefined} Its row and column. Any other text is for the service to judge.
 */
export function coordinatesOf(text, { height, width }) {
  const name = text.trim().toLowerCase();
  if (name === "center")
    return [height, width].map((length) => (length < Infinity ? Math.floor(length / 2) : 0));
  const [, level, side] = /^(top|bottom)[_-](left|right)$/.exec(name === "corner" ? "top_left" : name) ?? [];
  if (level) return [level === "top" ? 0 : height - 1, side === "left" ? 0 : width - 1];
  if (/^[a-z]\d+$/.test(name)) return [height - Number(name.slice(1)), FILES.indexOf(name[0])];
  return /^[([]?(-?\d+) *[:,] *(-?\d+)[)\]]?$/.exec(name)?.slice(1).map(Number);
}

/**
 * The letters of the columns, if there are enough for all of them.
 * @param {Board} board
 * @returns {string[]}
 */
export function filesOf({ width }) {
  return width <= FILES.length ? [...FILES.slice(0, width)] : [];
}

/**
 * "c6", or "2:2" on a board too wide for chess names.
 * @param {Square} square
 * @param {Board} board
 * @returns {string}
 */
export function shortName(square, board) {
  const file = filesOf(board).at(square.column);
  return file ? `${file}${board.height - square.row}` : spelled(square).replaceAll("-", "−");
}

/**
 * "2:2 (c6)", or "2:2" on a board too wide for chess names.
 * @param {Square} square
 * @param {Board} board
 * @returns {string}
 */
export function named(square, board) {
  const name = shortName(square, board);
  return name.includes(":") ? name : `${spelled(square)} (${name})`;
}
