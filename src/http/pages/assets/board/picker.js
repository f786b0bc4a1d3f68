/**
 * @file Picking the start and the target, and blocking squares, by mouse, touch or keyboard. The start and the
 * target are never on a blocked square: the service would refuse that, and the board would be gone.
 */

import { spelled } from "./squares.js";

/** @import { Gesture } from "../field.js" */
/** @import { Form } from "../form.js" */
/** @import { Board, Square } from "./squares.js" */
/** @typedef {{ start: Square, target?: Square, blocked: Set<string> }} Marks */

/**
 * @typedef {object} Drawing
 * @property {(event: MouseEvent) => Square} squareAt
 * @property {() => void} onMark Called when the marks or the cursor have changed.
 * @property {() => void} onPoint Called when the pointer has moved.
 */

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Picker {
  /** @type {Marks} */
  marks = { start: { row: 0, column: 0 }, blocked: new Set() };
  /** @type {Square | undefined} The square under the pointer. */
  hovered;
  #element;
  #form;
  #drawing;
  /** @type {Board} */
  #board = { height: 1, width: 1 };
  /** @type {Square | undefined} Where squares were last drawn. */
  #pen;
  /** @type {{ blocks: boolean, hasChanged: boolean, top: number } | undefined} The drag that is under way. */
  #stroke;

  /**
   * @param {HTMLElement} element
   * @param {Form} form
   * @param {Drawing} drawing
   */
  constructor(element, form, drawing) {
    this.#element = element;
    this.#form = form;
    this.#drawing = drawing;
    element.addEventListener("click", (event) => this.#click(drawing.squareAt(event)));
    element.addEventListener("keydown", (event) => this.#press(event));
    element.addEventListener("pointerdown", (event) => this.#beginStroke(event));
    element.addEventListener("pointermove", (event) => {
      this.#holdStill();
      this.#point(drawing.squareAt(event));
    });
    element.addEventListener("pointerleave", () => this.#point());
    for (const type of ["pointerup", "pointercancel"]) {
      element.addEventListener(type, () => (this.#stroke = undefined));
    }
    new ResizeObserver(() => this.#holdStill()).observe(document.body);
  }

  /** @returns {boolean} Whether a click blocks and frees squares. */
  get isDrawing() {
    return this.#form.values.pick === "blocked";
  }

  /** @returns {Square} The square that the arrow keys move. */
  get cursor() {
    const { start, target } = this.marks;
    const { pick } = this.#form.values;
    return (pick === "blocked" ? this.#pen : pick === "target" ? target : start) ?? start;
  }

  /**
   * Takes the marks of a new answer.
   * @param {Board} board
   * @param {Marks} marks
   */
  reset(board, marks) {
    const isResized = board.height !== this.#board.height || board.width !== this.#board.width;
    if (isResized) this.hovered = this.#stroke = undefined;
    if (isResized || spelled(marks.start) !== spelled(this.marks.start)) this.#pen = undefined;
    this.#board = board;
    this.marks = marks;
  }

  /** @param {Square} square */
  #click(square) {
    if (this.isDrawing || !this.#isOnBoard(square) || this.#isBlocked(square)) return;
    const { target } = this.marks;
    const drops = this.#form.values.pick === "target" && target && spelled(target) === spelled(square);
    this.#pick(drops ? undefined : square, "choosing");
  }

  /**
   * Arrows move the cursor. While drawing, Space or Enter blocks or frees its square, and Shift blocks as it goes.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    const arrow = ARROWS[event.key];
    const toggles = this.isDrawing && [" ", "Enter"].includes(event.key);
    if (!(arrow || toggles) || event.altKey || event.metaKey || event.ctrlKey) return;
    event.preventDefault();
    this.hovered = undefined;
    const from = this.cursor;
    if (!arrow) return void this.#paint([from], !this.#isBlocked(from), "choosing");

    let to = from;
    do to = { row: to.row + arrow[0], column: to.column + arrow[1] };
    while (!this.isDrawing && this.#isBlocked(to));
    if (!this.#isOnBoard(to)) return;
    // Each press aborts the round before it, whose map would put the marks back.
    if (!this.isDrawing) return this.#pick(to, "typing");
    this.#pen = to;
    this.#paint(event.shiftKey ? [from, to] : [], true, "typing");
  }

  /**
   * A stroke that begins on a free square blocks, and one that begins on a blocked square frees.
   * @param {PointerEvent} event
   */
  #beginStroke(event) {
    const square = this.#drawing.squareAt(event);
    if (!this.isDrawing || event.button !== 0 || !event.isPrimary || !this.#isOnBoard(square)) return;
    this.#element.setPointerCapture(event.pointerId);
    const { top } = this.#element.getBoundingClientRect();
    this.#stroke = { blocks: !this.#isBlocked(square), hasChanged: false, top };
    this.#pen = undefined;
    this.#point(square);
  }

  /** @param {Square} [square] Where the pointer is. */
  #point(square) {
    this.hovered = square && this.#isOnBoard(square) ? square : undefined;
    this.#drawing.onPoint();
    if (!this.#stroke || !square) return;
    // A quick hand skips squares.
    const line = squaresBetween(this.#pen ?? square, square).filter((other) => this.#isOnBoard(other));
    this.#pen = line.at(-1);
    const { blocks, hasChanged } = this.#stroke;
    if (this.#paint(line, blocks, hasChanged ? "drawing" : "choosing")) this.#stroke.hasChanged = true;
    this.#holdStill();
  }

  /** The fields and the answers above the board change their height during a stroke. It must not move with them. */
  #holdStill() {
    if (this.#stroke) scrollBy(0, this.#element.getBoundingClientRect().top - this.#stroke.top);
  }

  /**
   * @param {Square | undefined} square None, to have no target.
   * @param {Gesture} gesture
   */
  #pick(square, gesture) {
    const { pick } = this.#form.values;
    this.marks = { ...this.marks, [pick]: square };
    this.#drawing.onMark();
    this.#form.set({ [pick]: square ? spelled(square) : "" }, gesture);
  }

  /**
   * @param {Square[]} squares
   * @param {boolean} blocks Whether to block them, or to free them.
   * @param {Gesture} gesture
   * @returns {boolean} Whether any has changed.
   */
  #paint(squares, blocks, gesture) {
    const { start, target = start, blocked } = this.marks;
    const before = blocked.size;
    for (const name of squares.map(spelled)) {
      if (!blocks) blocked.delete(name);
      else if (name !== spelled(start) && name !== spelled(target)) blocked.add(name);
    }
    this.#drawing.onMark();
    if (blocked.size !== before) this.#form.set({ blocked: [...blocked].join() }, gesture);
    return blocked.size !== before;
  }

  /** @param {Square} square */
  #isBlocked(square) {
    return this.marks.blocked.has(spelled(square));
  }

  /** @param {Square} square */
  #isOnBoard({ row, column }) {
    return row >= 0 && column >= 0 && row < this.#board.height && column < this.#board.width;
  }
}

/**
 * @param {Square} from
 * @param {Square} to
 * @returns {Square[]} A straight line of squares, both ends included.
 */
function squaresBetween(from, to) {
  const [down, across] = [to.row - from.row, to.column - from.column];
  const steps = Math.max(1, Math.abs(down), Math.abs(across));
  return Array.from({ length: steps + 1 }, (_, i) => ({
    row: from.row + Math.round((i * down) / steps),
    column: from.column + Math.round((i * across) / steps),
  }));
}
