/** @file Asking the service. */

/** @typedef {Record<string, string | undefined>} Params An empty or undefined one is not sent. */
/** @typedef {{ probability: number, log10: number | null }} Chance */
/** @typedef {{ numerator: string, denominator: string }} Fraction */

/**
 * What the playground reads of each route's answer.
 * @typedef {{
 *   "probability": Chance & { exact?: Fraction },
 *   "probability/curve": { points: (Chance & { k: number })[] },
 *   "probability/map": { grid: number[][] },
 *   "probability/distribution": { grid: number[][] },
 *   "probability/lifetime": { expected_moves: number, variance: number },
 *   "dialer": { count: number, modulus: number, exact?: string },
 *   "dialer/numbers": { numbers: string[] },
 *   "dialer/recurrence": { coefficients: string[], initial: string[], growth: number },
 * }} Answers
 */

/**
 * @template {keyof Answers} Route
 * @typedef {Answers[Route] & { query: string }} Answer
 */

const MOST_RETRIES = 2;

/** Why there is no answer, in words for the user. */
export class Refusal extends Error {
  /** @param {{ detail: string, status?: number, field?: string }} problem */
  constructor({ detail, status, field }) {
    super(detail);
    this.field = field;
    /** Whether the same question may yet be answered. */
    this.transient = status === undefined || status === 429 || status >= 500;
  }
}

/**
 * A question's URL, which is relative to the page and safe between a shell's single quotes.
 * @param {keyof Answers} route
 * @param {Params} params
 * @returns {string}
 */
export function urlOf(route, params) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  const url = new URL(route, document.baseURI);
  url.search = legible(query);
  return url.href.replaceAll("'", "%27");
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
 * The parameters as the service read them: `1e3` is `1000`, and defaults are left out.
 * @param {{ query: string }} answer
 * @returns {Params}
 */
export function understood({ query }) {
  return Object.fromEntries(new URLSearchParams(query));
}

/**
 * Asks a question, and waits its turn if the service is busy.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Params} params
 * @param {AbortSignal} signal Once it is aborted, nothing but its reason comes out.
 * @returns {Promise<Answer<Route>>}
 * @throws {Refusal}
 */
export async function ask(route, params, signal) {
  for (let retries = 0; ; retries++) {
    const response = await fetch(urlOf(route, params), { signal }).catch(() => undefined);
    const body = await response?.json().catch(() => undefined);
    signal.throwIfAborted();
    if (!response) throw new Refusal({ detail: "The service cannot be reached." });
    if (response.ok && body) return body;

    const { status, headers } = response;
    if (status !== 429 || retries === MOST_RETRIES) {
      // A gateway in front of the service may answer with anything.
      throw new Refusal({ detail: `The request failed with status ${status}.`, ...body, status });
    }
    const seconds = Number(headers.get("retry-after")) || 1;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
