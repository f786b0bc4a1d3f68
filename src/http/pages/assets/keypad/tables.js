/** @file The keypad's counts by key and by length. Every `question` is as the service understood it. */

import { askCounts, countTable, rowsOf } from "../counts.js";
import { html } from "../dom.js";
import { grouped } from "../notation.js";
import { SHORT_LENGTH } from "./facts.js";
import { titleOf } from "./words.js";

/** @import { Params } from "../api.js" */
/** @import { Panel } from "../panel.js" */
/** @import { Spec } from "../spec.js" */

const MOST_LENGTHS = 1000;

/**
 * @param {Panel} panel
 * @param {Params} question
 */
export function showCountsByKey(panel, question) {
  const { n = "1", by, exact, up_to: upTo } = question;
  panel.show("Counts by key", async (ask) => {
    const { keys = [], modulus } = await askCounts(ask, "dialer", question, Number(n) <= SHORT_LENGTH);
    const heading = by === "end" ? "Last key" : "First key";
    const rows = keys.map((row) => ({ ...row, name: row.key }));
    panel.result.replaceChildren(countTable(heading, rows, modulus, Boolean(exact)));
    const length = `length ${upTo ? "at most " : ""}${n}`;
    return {
      title: titleOf(`Counts by ${heading}`, question, length, `modulo ${modulus}`),
      question: { route: "dialer", params: question },
    };
  });
}

/**
 * @param {Panel} panel
 * @param {Spec} spec
 * @param {Params} question
 */
export function showCountsByLength(panel, spec, question) {
  const route = "dialer/sequence";
  const n = Number(question.n);
  const [inTable, inFile] = [MOST_LENGTHS, spec.maximumOf(route, "n")].map((most) => Math.min(n, most));
  panel.show("Counts by length", async (ask) => {
    const sequence = await askCounts(ask, route, { ...question, n: String(inTable) }, n <= SHORT_LENGTH);
    const remarks = [
      question.up_to && "Each row counts its own length alone. The total above adds them up.",
      inTable < n && `The table stops at length ${grouped(inTable)}, and its CSV at ${grouped(inFile)}.`,
    ];
    panel.result.replaceChildren(
      countTable("Length", rowsOf(sequence, 1), sequence.modulus, Boolean(question.exact)),
      ...remarks.flatMap((remark) => (remark ? [html("p", { class: "remark" }, remark)] : [])),
    );
    return {
      title: titleOf("Counts by length", question, `1 to ${inFile}`, `modulo ${sequence.modulus}`),
      question: { route, params: { ...question, n: String(inFile) } },
    };
  });
}
