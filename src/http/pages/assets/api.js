/** @file Asking the service. */

import { Spec } from "./spec.js";

/** @typedef {Record<string, string | undefined>} Params An empty or undefined one is not sent. */
/** @typedef {{ probability: number, log10: number | null }} Chance */
/** @typedef {{ numerator: string, denominator: string }} Fraction */
/** @typedef {{ count: number, exact?: string }} Count */

/**
 * What the playground reads of each route's answer.
 * @typedef {{
 *   "probability": Chance & { exact?: Fraction, method: string },
 *   "probability/curve": { points: (Chance & { k: number })[] },
 *   "probability/map": { grid: number[][] },
 *   "probability/distribution": { grid: number[][] },
 *   "probability/lifetime": { expected_moves: number, variance: number, percentile_moves?: number, exact?: Fraction },
 *   "probability/arrival": { expected_moves: number | null, exact?: Fraction | null },
 *   "probability/paths": Count & { modulus: number },
 *   "dialer": Count & { modulus: number, method: string, keys?: (Count & { key: string })[] },
 *   "dialer/numbers": { numbers: string[], total: string, next_offset: string | null },
 *   "dialer/sequence": { counts: number[], modulus: number, exact?: string[] },
 *   "dialer/recurrence": { coefficients: string[], initial: string[], growth: number },
 *   "dialer/check": { dialable: boolean, offset: string | null, reason: string | null },
 * }} Answers
 */

/**
 * @template {keyof Answers} Route
 * @typedef {Answers[Route] & { query: string }} Answer
 */

const MOST_RETRIES = 2;
/** The time that the network is allowed, on top of the service's own deadline. */
const NETWORK_MS = 5000;
/** The time allowed for the spec, which is fetched before the deadline is known. */
const STARTUP_MS = 15_000;

/** Why there is no answer. */
export class Refusal extends Error {
  /** @param {{ detail: string, status?: number, code?: string, field?: string }} problem */
  constructor({ detail, status, code, field }) {
    super(detail);
    this.code = code;
    this.field = field;
    /** Whether the same question may yet be answered. */
    this.transient = status === undefined || status === 408 || status === 429 || status >= 500;
  }
}

export class Service {
  #timeoutMs;

  /**
   * @param {Spec} spec
   * @param {number} timeoutMs
   */
  constructor(spec, timeoutMs) {
    this.spec = spec;
    this.#timeoutMs = timeoutMs;
  }

  /**
   * Reads the spec and the limits of the service that served this page.
   * @returns {Promise<Service>}
   * @throws {Refusal}
   */
  static async connect() {
    const { signal } = new AbortController();
    const [openApi, info] = await Promise.all(
      ["openapi.json", "info"].map((url) => fetchJson(url, signal, STARTUP_MS)),
    );
    return new Service(new Spec(openApi), Math.ceil(1000 * info.limits.deadline_seconds) + NETWORK_MS);
  }

  /**
   * A question's URL, with those of `params` that the route takes. It is safe between a shell's single quotes.
   * @param {keyof Answers} route
   * @param {Params} params
   * @returns {string}
   */
  urlOf(route, params) {
    const query = new URLSearchParams();
    for (const name of this.spec.parametersOf(route).keys()) if (params[name]) query.set(name, params[name]);
    const url = new URL(route, document.baseURI);
    url.search = legible(query);
    return url.href.replaceAll("'", "%27");
  }

  /**
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {Params} params
   * @param {AbortSignal} signal Once it is aborted, nothing but its reason comes out.
   * @returns {Promise<Answer<Route>>}
   * @throws {Refusal}
   */
  ask(route, params, signal) {
    return fetchJson(this.urlOf(route, params), signal, this.#timeoutMs);
  }

  /**
   * `params`, with those that a route takes replaced by what it made of them: `1e3` is `1000`, a square is a
   * `row` and a `column`, and defaults are left out.
   * @param {keyof Answers} route
   * @param {Params} params
   * @param {{ query: string }} answer
   * @returns {Params}
   */
  understood(route, params, { query }) {
    const taken = this.spec.parametersOf(route);
    const others = Object.entries(params).filter(([name]) => !taken.has(name));
    return Object.fromEntries([...others, ...new URLSearchParams(query)]);
  }
}

/**
 * A query string in which squares, lists and layouts can still be read.
 * @param {URLSearchParams} query
 * @returns {string}
 */
export function legible(query) {
  return query.toString().replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/**
 * Fetches an answer, and waits its turn if the service is busy.
 * @param {string} url
 * @param {AbortSignal} signal
 * @param {number} timeoutMs For each try.
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
async function fetchJson(url, signal, timeoutMs) {
  for (let retries = 0; ; retries++) {
    const timeout = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { signal: AbortSignal.any([signal, timeout]) }).catch(() => undefined);
    const body = await response?.json().catch(() => undefined);
    signal.throwIfAborted();
    if (response?.ok && body) return body;
    if (timeout.aborted) {
      throw new Refusal({ detail: `The service did not answer in ${Math.round(timeoutMs / 1000)} seconds.` });
    }
    if (!response) throw new Refusal({ detail: "The service cannot be reached." });
    if (response.ok) throw new Refusal({ detail: "The service's answer cannot be read." });

    const { status, headers } = response;
    if (status !== 429 || retries === MOST_RETRIES) {
      // A gateway in front of the service may answer with anything.
      throw new Refusal({ detail: `The request failed with status ${status}.`, ...body, status });
    }
    const seconds = Number(headers.get("retry-after")) || 1;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
