/** @file The counts of paths: for the form's moves, for each number of moves, and as a recurrence. */

import { askCounts, countOrRemainder, countTable, drawRecurrence, rowsOf, wholeCount } from "../counts.js";
import { html } from "../dom.js";
import { counted, grouped } from "../notation.js";
import { isEndless } from "./squares.js";
import { namesOf, slides, titleOf } from "./words.js";

/** @import { Params } from "../api.js" */
/** @import { Panel, Script } from "../panel.js" */
/** @import { Spec } from "../spec.js" */

/** Up to so many moves, the whole count is cheap on any board. */
const FEW_MOVES = 40;
const MOST_ROWS = 200;

/**
 * @param {Panel} panel
 * @param {Params} question As the service understood it, as in all that follows.
 */
export function showPaths(panel, question) {
  const { k = "0", up_to: upTo } = question;
  showCounting(panel, subjectOf(question), question, async (ask) => {
    const paths = await askCounts(ask, "probability/paths", question, Number(k) <= FEW_MOVES);
    const length = `Paths of ${upTo ? "at most" : "exactly"} ${counted(k, "move")}.`;
    panel.state(countOrRemainder(paths), length, ...wholeCount(paths));
  });
}

/**
 * @param {Panel} panel
 * @param {Spec} spec
 * @param {Params} question
 */
export function showSequence(panel, spec, question) {
  const route = "probability/sequence";
  const k = Number(question.k);
  const [inTable, inFile] = [MOST_ROWS, spec.maximumOf(route, "k")].map((most) => Math.min(k, most));
  const subject = `${subjectOf(question)}, move by move`;
  showCounting(panel, subject, question, async (ask) => {
    const sequence = await askCounts(ask, route, { ...question, k: String(inTable) }, k <= FEW_MOVES);
    const heading = question.up_to ? "Moves, at most" : "Moves";
    const table = countTable(heading, rowsOf(sequence, 0), sequence.modulus, Boolean(question.exact));
    const stops = `The table stops at ${counted(inTable, "move")}, and its CSV at ${grouped(inFile)}.`;
    panel.result.replaceChildren(table, ...(inTable < k ? [html("p", { class: "remark" }, stops)] : []));
    const details = [`0 to ${counted(inFile, "move")}`, `modulo ${grouped(sequence.modulus)}`];
    return {
      title: pathsTitle(subjectOf(question), question, details),
      question: { route, params: { ...question, k: String(inFile) } },
    };
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showRecurrence(panel, question) {
  if (isEndless(question)) return panel.decline("A recurrence is found only for a board with edges.");
  showCounting(panel, "The rule that those counts follow", question, async (ask) => {
    drawRecurrence(panel, await ask("probability/recurrence", question), {
      index: "k",
      first: 0,
      step: "move",
    });
    return { title: pathsTitle(`Recurrence of the ${subjectOf(question)}`, question, []) };
  });
}

/**
 * @param {Panel} panel
 * @param {string} heading
 * @param {Params} question
 * @param {Script} script It runs if these paths can be counted.
 */
function showCounting(panel, heading, question, script) {
  if (question.exit && slides(question)) panel.decline("A sliding piece never leaves the board.", heading);
  else if (question.exit && question.target) panel.decline("A path that leaves ends on no target.", heading);
  else panel.show(heading, script);
}

/**
 * @param {Params} question
 * @returns {string}
 */
function subjectOf(question) {
  const { target } = namesOf(question);
  if (question.exit) return "Paths that leave on their last move";
  return target ? `Paths that end on ${target}` : "Paths that stay on the board";
}

/**
 * @param {string} subject
 * @param {Params} question
 * @param {string[]} details
 * @returns {string}
 */
function pathsTitle(subject, question, details) {
  const start = `from ${namesOf(question).start}`;
  return titleOf(subject, question, start, question.up_to && "shorter paths included", ...details);
}
