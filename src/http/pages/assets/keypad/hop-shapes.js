/** @file A hop's line and arrowhead, in pixels. */

import { svg } from "../dom.js";

/** @import { Place } from "./layout.js" */

/**
 * @typedef {object} Pad The keypad as it is drawn.
 * @property {Map<string, Place>} centres
 * @property {number} unit The distance between neighbouring keys.
 * @property {number} radius A key's.
 */

/** The gap between a key and the ends of its hops. */
const GAP = 4;
/** How many units the control point of a hop's curve lies aside, when a key is in its way. */
const DETOUR = 0.75;
const ARROWHEAD = 9;

/**
 * A hop: straight if it can be, curved around a key in its way, or a loop.
 * @param {Pad} pad
 * @param {string} hop Its two keys.
 * @param {boolean} isDirected Whether it gets an arrowhead.
 * @returns {SVGElement[]}
 */
export function hopShapes({ centres, unit, radius }, [from, to], isDirected) {
  const [a, b, clearance] = [centres.get(from), centres.get(to), radius + GAP];
  if (!a || !b) return [];
  if (a === b) {
    const loop = `a${radius * 0.6} ${radius * 0.6} 0 1 1 ${radius * 0.8} ${radius * -0.8}`;
    return [svg("path", { class: "hop", d: `M${a.x - radius * 1.1} ${a.y - radius * 0.3}${loop}` })];
  }

  const isBlocked = [...centres.values()].some((place) => isBetween(place, a, b, clearance));
  // The side depends on the pair alone, so that a hop and its return share one curve.
  const aside = ((isBlocked ? DETOUR * unit : 0) * (from < to ? 1 : -1)) / distance(a, b);
  const control = { x: (a.x + b.x) / 2 + aside * (b.y - a.y), y: (a.y + b.y) / 2 - aside * (b.x - a.x) };
  const [begin, end] = [toward(a, control, clearance), toward(b, control, clearance)];
  const line = svg("path", {
    class: "hop",
    d: `M${begin.x} ${begin.y}Q${control.x} ${control.y} ${end.x} ${end.y}`,
  });
  return isDirected ? [line, arrowhead(end, toward(b, control, clearance + ARROWHEAD))] : [line];
}

/**
 * @param {Place} tip
 * @param {Place} base
 * @returns {SVGElement}
 */
function arrowhead(tip, base) {
  const [dx, dy] = [(tip.y - base.y) / 2, (base.x - tip.x) / 2];
  const points = `${tip.x},${tip.y} ${base.x + dx},${base.y + dy} ${base.x - dx},${base.y - dy}`;
  return svg("polygon", { class: "arrowhead", points });
}

/**
 * The place that is `length` from `a` in the direction of `b`.
 * @param {Place} a
 * @param {Place} b
 * @param {number} length
 * @returns {Place}
 */
function toward(a, b, length) {
  const share = length / distance(a, b);
  return { x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) };
}

/**
 * @param {Place} a
 * @param {Place} b
 * @returns {number}
 */
function distance(a, b) {
  return Math.hypot(b.x - a.x, b.y - a.y);
}

/**
 * Whether the straight line from `a` to `b` would cross the key at `place`.
 * @param {Place} place
 * @param {Place} a
 * @param {Place} b
 * @param {number} clearance
 * @returns {boolean}
 */
function isBetween(place, a, b, clearance) {
  const length = distance(a, b);
  const offset = Math.abs((b.x - a.x) * (place.y - a.y) - (b.y - a.y) * (place.x - a.x)) / length;
  return offset < clearance && Math.max(distance(place, a), distance(place, b)) < length;
}
