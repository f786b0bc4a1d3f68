/** @file The keypad's answers that are one figure each. Every `question` is as the service understood it. */

import { html } from "../dom.js";
import { counted, grouped, integer, powerOfTen, remainder, rounded } from "../notation.js";

/** @import { Answers, Params } from "../api.js" */
/** @import { Child } from "../dom.js" */
/** @import { Panel } from "../panel.js" */

/** A longer count is given in scientific notation, with its digits as a remark. */
const FIGURE_DIGITS = 21;
/** A longer recurrence is described, not written out. */
const MOST_TERMS = 6;

/**
 * @param {Panel} panel
 * @param {Answers["dialer"]} answer
 * @param {Params} question
 * @param {boolean} forced Whether the user chose the method.
 */
export function showCount(panel, answer, question, forced) {
  const { n = "1", up_to: upTo, stay, distinct, at_most: quota } = question;
  // These rules are set in a fold, where they are easily overlooked.
  const [most, keys] = quota?.split(":") ?? [];
  const clauses = [
    `Of ${upTo ? "up to " : ""}${counted(n, "key")} each`,
    stay && "where it may press a key again",
    distinct && "with no key twice",
    quota && `with at most ${most} of ${keys}`,
  ];
  const method = forced ? [`By the method ${answer.method}.`] : [];
  panel.state(remainder(answer), `${clauses.filter(Boolean).join(", ")}.`, ...method);
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showWholeCount(panel, question, signal) {
  const params = { ...question, exact: "true" };
  panel[question.exact ? "show" : "attempt"]("dialer", params, signal, ({ exact = "0" }) => {
    if (exact.length <= FIGURE_DIGITS) return panel.state([integer(exact)]);
    const log10 = exact.length + Math.log10(Number(`0.${exact.slice(0, FIGURE_DIGITS)}`));
    panel.state(powerOfTen(log10), [integer(exact), ` has ${counted(exact.length, "digit")}.`]);
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showRecurrence(panel, question, signal) {
  panel.attempt("dialer/recurrence", question, signal, ({ coefficients, initial, growth }) => {
    const rate = growth > 1 ? ` Long-run growth: ${rounded(growth, 4)}× a key.` : "";
    panel.state(formula(coefficients), `From length ${initial.length + 1} on.${rate}`);
  });
}

/**
 * @param {Panel} panel
 * @param {Params} question
 * @param {AbortSignal} signal
 */
export function showCheck(panel, question, signal) {
  const number = question.number?.trim();
  if (!number) return panel.decline("Enter a number to see whether the piece can dial it.");
  panel.show("dialer/check", question, signal, ({ dialable, offset, reason }) => {
    if (!dialable || offset === null) return panel.state(["No, it cannot"], reason ?? "");
    const place = integer(String(BigInt(offset) + 1n));
    panel.state(
      ["Yes, it can"],
      ["It is number ", place, ` in order, of those of length ${grouped(number.length)}.`],
    );
  });
}

/**
 * "a(n) = 6a(n−2) − 4a(n−4)", with the arguments as subscripts.
 * @param {string[]} coefficients
 * @returns {Child[]}
 */
function formula(coefficients) {
  const terms = coefficients
    .map((weight, i) => ({ weight, lag: i + 1 }))
    .filter(({ weight }) => weight !== "0");
  if (terms.length > MOST_TERMS) return [`A linear recurrence of order ${coefficients.length}`];
  const sum = terms.flatMap(({ weight, lag }, i) => {
    const sign = weight.startsWith("-") ? "− " : i > 0 ? "+ " : "";
    const size = weight.replace("-", "").replace(/^1$/, "");
    return [
      " ",
      html("span", { class: "term" }, sign + size, html("var", {}, "a"), html("sub", {}, `n−${lag}`)),
    ];
  });
  return [html("var", {}, "a"), html("sub", {}, "n"), " =", ...(terms.length ? sum : [" 0"])];
}
