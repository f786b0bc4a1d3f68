/** @file The keypad's answers that are one figure each. Every `question` is as the service understood it. */

import { askCounts, countOrRemainder, drawRecurrence } from "../counts.js";
import { counted, digitsInFull, grouped, integer, powerOfTen } from "../notation.js";
import { clauses, reword } from "../wording.js";
import { plainReason, rulesOf, WORDS } from "./words.js";

/** @import { Params } from "../api.js" */
/** @import { Panel } from "../panel.js" */

/** A longer count is given in scientific notation, with its digits as a remark. */
const FIGURE_DIGITS = 21;
/** Up to this length, the whole count costs about as much as its remainder. */
export const SHORT_LENGTH = 200;

/**
 * The headline is never held up by a long whole count, and it alone is found by the chosen method.
 * @param {Panel} panel
 * @param {Params} question
 * @param {string} method
 */
export function showCount(panel, question, method) {
  const { n = "1", up_to: upTo } = question;
  panel.show("Numbers that it can dial", async (ask) => {
    const answer = await askCounts(
      ask,
      "dialer",
      { ...question, exact: "", method },
      Number(n) <= SHORT_LENGTH,
    );
    const kind = clauses(`Numbers of ${upTo ? "at most " : ""}${counted(n, "key")}`, rulesOf(question));
    panel.state(countOrRemainder(answer), `${kind}.`, ...(method ? [`By the method ${answer.method}.`] : []));
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showWholeCount(panel, question) {
  panel.show("The whole count", async (ask) => {
    const { exact = "0" } = await ask("dialer", { ...question, exact: "true" });
    if (exact.length <= FIGURE_DIGITS) return panel.state([integer(exact)]);
    const log10 = exact.length + Math.log10(Number(`0.${exact.slice(0, FIGURE_DIGITS)}`));
    panel.state(powerOfTen(log10), [
      integer(exact),
      ` has ${counted(exact.length, "digit")}. `,
      ...digitsInFull(exact),
    ]);
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showRecurrence(panel, question) {
  panel.show("The rule for the count at each length", async (ask) => {
    drawRecurrence(panel, await ask("dialer/recurrence", question), { index: "n", first: 1, step: "key" });
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showCheck(panel, question) {
  const number = question.number?.trim();
  if (!number) return panel.decline("Enter a number to see whether the piece can dial it.");
  panel.show("Can it dial this number?", async (ask) => {
    const { dialable, offset, reason } = await ask("dialer/check", question);
    if (!dialable || offset === null)
      return panel.state(["No, it cannot"], reword(plainReason(reason ?? ""), WORDS));
    const place = String(BigInt(offset) + 1n);
    const order = ` in order, of those of length ${grouped(number.length)}. `;
    panel.state(["Yes, it can"], ["It is number ", integer(place), order, ...digitsInFull(place)]);
  });
}
