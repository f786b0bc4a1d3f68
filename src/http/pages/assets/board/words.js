/** @file What the board's fields are called, and how its questions are put. */

import { counted, grouped } from "../notation.js";
import { clauses, nounFor } from "../wording.js";
import { blockedOf, boardOf, isEndless, named, sidesOf, squaresOf } from "./squares.js";

/** @import { Params } from "../api.js" */
/** @import { Words } from "../wording.js" */

/** @type {Words} */
export const WORDS = {
  k: ["Moves", "You may write 1e6."],
  n: ["Size", "Or a rectangle, as in 5x12."],
  height: ["The number of rows"],
  width: ["The number of columns"],
  start: ["Start", "Click a square, or type 2:2 or c6."],
  row: ["The start's row"],
  column: ["The start's column"],
  target: ["Target", "The square to end on."],
  blocked: ["Blocked", "Draw on the board, or type b3,c4."],
  piece: ["Piece", "Or a leap, as in 2:5, or a list of them."],
  legal: ["Legal moves only", "It never leaves the board. Rooks, bishops and queens always move this way."],
  stay: ["May stay put", "Staying where it is counts as one more move."],
  percentile: ["Percent fallen", "Shows how many moves it takes for this share of the walks to fall off."],
  exit: ["Paths that leave", "Counts the paths that go over the edge on their last move."],
  up_to: ["Include shorter paths", "Also counts the paths with fewer moves."],
  modulus: [
    "Modulus",
    "A count is divided by this, and the remainder shown. The usual one is 1,000,000,007.",
  ],
  exact: ["Exact answers", "Adds fractions and whole counts, however long they take."],
  method: ["Method", "The algorithm that works out the chance. All give the same answer."],
  paths: ["Counting the shortest paths"],
  normalize: ["Ratios", "Shows how the squares compare, in place of their chances."],
  points: ["Points", "How many to plot."],
  spacing: ["Spacing", "Linear takes equal steps. Log gives each power of ten the same room."],
  k_min: ["First move shown", "Where the curve begins."],
};

/**
 * @param {Params} values Typed or understood.
 * @returns {boolean}
 */
export function slides({ piece = "" }) {
  return /rook|bishop|queen/i.test(piece);
}

/**
 * A sliding piece has no fixed set of leaps to fall off by, so its moves are legal whatever the form says.
 * @param {Params} values Typed or understood.
 * @returns {boolean}
 */
export function isLegal(values) {
  return Boolean(values.legal) || slides(values);
}

/**
 * @param {Params} question
 * @returns {string | undefined} Why it never falls off, if it never does.
 */
export function neverFalls(question) {
  if (isEndless(question)) return "An endless board has no edge to fall off.";
  if (slides(question)) return "A sliding piece makes only legal moves, so it never falls off.";
  return question.legal ? "With legal moves only, it never falls off." : undefined;
}

/**
 * The question that a panel answers, and the rules under which it does.
 * @param {string} panel
 * @param {Params} values As they were typed.
 * @returns {{ heading: string, rules: string }}
 */
export function headingFor(panel, values) {
  const piece = `the ${nounFor(values.piece)}`;
  const [hasTarget, isMaze] = [values.target?.trim(), values.blocked?.trim()];
  const endless = isEndless(sidesOf(values.size ?? ""));
  const stay = values.stay ? " It may also stay put." : "";
  const legal = `Each move is drawn at random from those that ${isMaze ? "reach a free square" : "stay on the board"}.${stay}`;
  const hazard = endless
    ? ""
    : `, even one that goes over the edge${isMaze ? " or onto a blocked square" : ""}`;
  const random = isLegal(values) ? legal : `Each move is one of its leaps, drawn at random${hazard}.${stay}`;

  switch (panel) {
    case "distance": {
      const rules = `It picks the best move each time${isMaze ? ", and never lands on a blocked square" : ""}.`;
      return {
        heading: `What is ${piece}'s shortest way to ${hasTarget ? "its target" : "each square"}?`,
        rules,
      };
    }
    case "arrival": {
      const goal = hasTarget && hasTarget.toLowerCase() !== "start" ? "reach its target" : "come back";
      return { heading: `How soon does ${piece} ${goal}?`, rules: legal };
    }
    case "paths": {
      const fate = values.exit ? "leave the board" : hasTarget ? "end on its target" : "stay on the board";
      return {
        heading: `How many of ${piece}'s paths ${fate}?`,
        rules: `Each sequence of moves counts once.${stay}`,
      };
    }
    case "lifetime":
      return { heading: `How long does ${piece} stay on the board?`, rules: random };
    default:
      return {
        heading: `Does ${piece} ${hasTarget ? "end on its target" : "stay on the board"}?`,
        rules: random,
      };
  }
}

/**
 * @param {Params} question As the service understood it, as in all that follows.
 * @returns {{ start: string, target?: string }}
 */
export function namesOf(question) {
  const [board, { start, target }] = [boardOf(question), squaresOf(question)];
  return { start: named(start, board), target: target && named(target, board) };
}

/**
 * A title that stands on its own, for a picture or a file.
 * @param {string} subject
 * @param {Params} question
 * @param {...(string | false | undefined)} details What else the answer depends on.
 * @returns {string}
 */
export function titleOf(subject, question, ...details) {
  const [{ height, width }, blocked] = [boardOf(question), blockedOf(question).length];
  const board = isEndless(question) ? "an endless board" : `${grouped(height)}×${grouped(width)}`;
  return `${subject} (${clauses(
    `${question.piece ?? "knight"} on ${board}`,
    blocked > 0 && `${counted(blocked, "square")} blocked`,
    question.stay && "may stay put",
    ...details,
  )})`;
}
