/** @file The parts of the heat map's drawing. */

import { svg } from "../dom.js";
import { filesOf } from "./squares.js";

/** @import { Shade } from "./palette.js" */
/** @import { Board, Square } from "./squares.js" */

/**
 * Where the board lies in the drawing, in pixels. `across` and `down` are the sides of a square.
 * @typedef {Board & { left: number, top: number, right: number, bottom: number, across: number, down: number }} Frame
 */

/** Room for the rulers on each side. */
export const RULER = 22;
export const LEGEND_HEIGHT = 36;
const LARGEST = { square: 88, board: 520 };
/** A thinner board is stretched, so that it can still be seen and clicked. */
const THINNEST = 28;
/** The least sides of squares that are parted by lines, and that are each named on the rulers. */
const SMALLEST = { ruled: 9, named: 15 };
const LABEL_SIZE = { least: 10, most: 14 };
/** A character's width, as a share of the font's size. */
const CHARACTER_WIDTH = 0.64;

/**
 * @param {Board} board
 * @param {number} room The drawing's width.
 * @returns {Frame}
 */
export function frameOf(board, room) {
  const side = Math.min(LARGEST.square, (room - 2 * RULER) / board.width, LARGEST.board / board.height);
  const [wide, high] = [board.width, board.height].map((count) => Math.max(THINNEST, count * side));
  const [left, top] = [(room - wide) / 2, RULER];
  const square = { across: wide / board.width, down: high / board.height };
  return { ...board, ...square, left, top, right: left + wide, bottom: top + high };
}

/**
 * @param {Frame} frame
 * @param {Square} square
 * @returns {{ x: number, y: number }}
 */
function centreOf({ left, top, across, down }, { row, column }) {
  return { x: left + (column + 0.5) * across, y: top + (row + 0.5) * down };
}

/**
 * The squares, as one path for each shade. Neighbours of one shade in a row are one rectangle.
 * @param {Frame} frame
 * @param {(Shade | undefined)[][]} shades None for a square that is left bare.
 * @returns {SVGElement}
 */
export function squares({ left, top, across, down, width, height }, shades) {
  /** @type {Map<Shade, string>} */
  const outlines = new Map();
  shades.forEach((row, y) => {
    for (let x = 0, run; x < width; x += run) {
      const shade = row[x];
      for (run = 1; x + run < width && row[x + run] === shade;) run++;
      if (shade) outlines.set(shade, `${outlines.get(shade) ?? ""}M${x} ${y}h${run}v1h${-run}z`);
    }
  });
  return svg(
    "g",
    { class: "squares", transform: `translate(${left} ${top}) scale(${across} ${down})` },
    svg("rect", { width, height }),
    ...[...outlines].map(([{ fill }, d]) => svg("path", { fill, d })),
  );
}

/**
 * @param {Frame} frame
 * @returns {SVGElement[]} The lines between the squares, unless they would hide them.
 */
export function rules({ left, top, right, bottom, across, down, width, height }) {
  if (Math.min(across, down) < SMALLEST.ruled) return [];
  const upright = indices(width).map((i) => `M${left + i * across} ${top}V${bottom}`);
  const level = indices(height).map((i) => `M${left} ${top + i * down}H${right}`);
  return [svg("path", { class: "rules", d: [...upright, ...level].join("") })];
}

/**
 * The blocked squares. They are crossed out where there is room, so that they never pass for a shade.
 * @param {Frame} frame
 * @param {Square[]} blocked
 * @returns {SVGElement}
 */
export function walls(frame, blocked) {
  const { across, down } = frame;
  const centres = blocked.map((square) => centreOf(frame, square));
  const arm = 0.14 * Math.min(across, down);
  const boxes = centres.map(({ x, y }) => `M${x - across / 2} ${y - down / 2}h${across}v${down}h${-across}z`);
  const crosses = centres.map(
    ({ x, y }) => `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
  );
  const hasRoom = Math.min(across, down) >= SMALLEST.named;
  return svg(
    "g",
    { class: "walls" },
    svg("path", { class: "boxes", d: boxes.join("") }),
    svg("path", { class: "crosses", d: hasRoom ? crosses.join("") : "" }),
  );
}

/**
 * A path, as a line through a disc on each of its squares. A disc has its square's shade, so the label reads.
 * @param {Frame} frame
 * @param {Square[]} path
 * @param {(Shade | undefined)[][]} shades
 * @returns {SVGElement}
 */
export function route(frame, path, shades) {
  const centres = path.map((square) => centreOf(frame, square));
  const points = centres.map(({ x, y }) => `${x},${y}`).join(" ");
  const r = Math.min(16, 0.4 * frame.across, 0.4 * frame.down);
  const discs = path.map(({ row, column }, i) =>
    svg("circle", { cx: centres[i].x, cy: centres[i].y, r, fill: shades[row][column]?.fill ?? "none" }),
  );
  return svg("g", { class: "route" }, svg("polyline", { points }), ...(r >= SMALLEST.ruled / 2 ? discs : []));
}

/**
 * Each square's value, if all of them fit in type that can be read.
 * @param {Frame} frame
 * @param {(Shade | undefined)[][]} shades
 * @param {(square: Square) => string} textOf
 * @returns {SVGElement[]}
 */
export function labels(frame, shades, textOf) {
  if (Math.min(frame.across, frame.down) < 1.3 * LABEL_SIZE.least) return [];
  const cells = shades.flatMap((line, row) =>
    line.flatMap((shade, column) => (shade ? [{ row, column, shade, text: textOf({ row, column }) }] : [])),
  );
  const longest = Math.max(1, ...cells.map(({ text }) => text.length));
  const size = Math.floor(
    Math.min(LABEL_SIZE.most, frame.down / 1.3, (frame.across - 3) / (CHARACTER_WIDTH * longest)),
  );
  if (size < LABEL_SIZE.least) return [];
  const texts = cells.map((cell) =>
    svg("text", { ...centreOf(frame, cell), fill: cell.shade.ink }, cell.text),
  );
  return [svg("g", { class: "labels", "font-size": size }, ...texts)];
}

/**
 * Rows and columns at the left and the top, as the API counts them. Chess's ranks and files face them.
 * @param {Frame} frame
 * @returns {SVGElement}
 */
export function rulers(frame) {
  const { left, top, right, bottom, width, height } = frame;
  const files = filesOf(frame);
  /** @type {(count: number, side: number) => number[]} */
  const shown = (count, side) => (side >= SMALLEST.named ? indices(count) : [...new Set([0, count - 1])]);
  /** @type {(x: number, y: number, name: string | number, kind: string) => SVGElement} */
  const text = (x, y, name, kind) => svg("text", { x, y, class: kind }, String(name));

  const rows = shown(height, frame.down).flatMap((row) => {
    const { y } = centreOf(frame, { row, column: 0 });
    const rank = files.length ? [text(right + RULER / 2, y, height - row, "rank")] : [];
    return [text(left - RULER / 2, y, row, "row"), ...rank];
  });
  const columns = shown(width, frame.across).flatMap((column) => {
    const { x } = centreOf(frame, { row: 0, column });
    const file = files.length ? [text(x, bottom + RULER / 2, files[column], "file")] : [];
    return [text(x, top - RULER / 2, column, "column"), ...file];
  });
  return svg("g", { class: "rulers" }, ...rows, ...columns);
}

/**
 * @param {number} top
 * @param {number} room
 * @param {Shade[]} palette
 * @param {string} most The value of the hottest shade.
 * @returns {SVGElement}
 */
export function legend(top, room, palette, most) {
  const step = (room - 2 * RULER) / palette.length;
  return svg(
    "g",
    { class: "legend", transform: `translate(${RULER} ${top})` },
    ...palette.map(({ fill }, i) => svg("rect", { x: i * step, y: 6, width: step + 1, height: 8, fill })),
    svg("text", { y: 26 }, "0"),
    svg("text", { x: room - 2 * RULER, y: 26, class: "end" }, most),
  );
}

/**
 * A box around the start or the pen, or a ring around the target, on a halo that parts it from any shade.
 * @param {Frame} frame
 * @param {Square} square
 * @param {"start" | "target" | "pen"} role
 * @returns {SVGElement}
 */
export function marker(frame, square, role) {
  const { x, y } = centreOf(frame, square);
  const [width, height] = [frame.across, frame.down].map((side) => Math.max(12, side));
  const box = { x: x - width / 2, y: y - height / 2, width, height, rx: role === "target" ? width / 2 : 5 };
  return svg("g", { class: `marker ${role}` }, svg("rect", { ...box, class: "halo" }), svg("rect", box));
}

/**
 * @param {number} count
 * @returns {number[]}
 */
function indices(count) {
  return [...Array(count).keys()];
}
