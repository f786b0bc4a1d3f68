/** @file Reads a link's query as the service would, so that any query of the API fills in the form. */

import { WITHOUT_FIELD } from "./form.js";

/** @import { Values } from "./form.js" */
/** @import { Parameter, Parameters } from "./spec.js" */
/** @typedef {Record<string, string[] | undefined>} Given Each name's values, in the link's order. */

const TRUE = ["true", "1", "yes", "on"];
const FALSE = ["false", "0", "no", "off"];

/**
 * @param {string} query
 * @param {object} view
 * @param {Parameters} view.parameters
 * @param {string[]} view.fields The form's names. Some, such as `show`, are the page's alone.
 * @param {(name: string) => boolean} view.lacks Whether the link names a route that lacks this parameter.
 * @param {(given: Given) => Given} view.toFields Joins the parameters that share a field.
 * @returns {{ values: Values, notices: string[] }} There is a notice for each part that was left out.
 */
export function readLink(query, { parameters, fields, lacks, toFields }) {
  /** @type {Given} */
  const given = {};
  const notices = [];
  for (const pair of query.split("&")) {
    for (const [spelling, text] of new URLSearchParams(pair)) {
      const word = fold(spelling);
      const parameter =
        parameters.get(word) ?? [...parameters.values()].find(({ aliases }) => aliases.includes(word));
      const name = parameter?.name ?? word;
      if (!parameter && !fields.includes(name)) {
        notices.push(`The link's “${spelling}” is no parameter here, and was left out.`);
      } else if (lacks(name)) {
        notices.push(`The link's “${spelling}” is no parameter of its route, and was left out.`);
      } else if (!WITHOUT_FIELD.includes(name)) {
        const isBareFlag = parameter?.isBoolean && !pair.includes("=");
        (given[name] ??= []).push(isBareFlag ? "true" : spelledForForm(text, parameter));
      }
    }
  }

  /** @type {Values} */
  const values = {};
  for (const [name, texts] of Object.entries(toFields(given))) {
    if (!texts?.length) continue;
    const distinct = [...new Set(texts)].filter((text) => text.trim());
    const [first = "", second] = parameters.get(name)?.isList ? [distinct.join(",")] : distinct;
    if (second)
      notices.push(`The link gives ${name} as both “${first}” and “${second}”. The first was taken.`);
    values[name] = parameters.get(name)?.isBoolean && first === "false" ? "" : first;
  }
  return { values, notices };
}

/**
 * The first of a name's values that is not empty.
 * @param {string[]} [texts]
 * @returns {string}
 */
export function firstOf(texts) {
  return texts?.find((text) => text.trim()) ?? "";
}

/**
 * A name or a keyword in its one canonical spelling.
 * @param {string} word
 * @returns {string}
 */
export function fold(word) {
  return word.trim().toLowerCase().replaceAll("-", "_");
}

/**
 * A checkbox or a list of choices knows one spelling of each value. Other text is for the service to judge.
 * @param {string} text
 * @param {Parameter} [parameter]
 * @returns {string}
 */
function spelledForForm(text, parameter) {
  const word = fold(text);
  if (parameter?.isBoolean && TRUE.includes(word)) return "true";
  if (parameter?.isBoolean && FALSE.includes(word)) return "false";
  return parameter?.choices.includes(word) ? word : text;
}
