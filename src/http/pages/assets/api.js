/** @file Asking the service. */

import { Spec } from "./spec.js";

/** @typedef {Record<string, string | undefined>} Params An empty or undefined one is not sent. */
/** @typedef {{ probability: number, log10: number | null }} Chance */
/** @typedef {{ numerator: string, denominator: string }} Fraction */
/** @typedef {{ count: number, exact?: string }} Count */
/** @typedef {{ counts: number[], modulus: number, exact?: string[] }} Sequence */

/**
 * @typedef {{
 *   coefficients: string[], initial: string[], growth: number,
 *   generating_function: { numerator: string[], denominator: string[] },
 * }} Recurrence
 */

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
 *   "probability/sequence": Sequence,
 *   "probability/recurrence": Recurrence,
 *   "probability/distance": { moves: number | null, paths?: string, first_path?: number[][] | null },
 *   "probability/reach": { grid: (number | null)[][], squares: number[] },
 *   "dialer": Count & { modulus: number, method: string, keys?: (Count & { key: string })[] },
 *   "dialer/numbers": { numbers: string[], total: string, next_offset: string | null },
 *   "dialer/sequence": Sequence,
 *   "dialer/recurrence": Recurrence,
 *   "dialer/check": { dialable: boolean, offset: string | null, reason: string | null },
 *   "batch": { rows: { k: number | string, answer?: Chance, error?: Problem }[] },
 * }} Answers
 */

/**
 * @template {keyof Answers} Route
 * @typedef {Answers[Route] & { query: string }} Answer
 */

/** @typedef {{ route: keyof Answers, params: Params }} Question */
/** @typedef {<Route extends keyof Answers>(route: Route, params: Params) => Promise<Answer<Route>>} Ask */
/** @typedef {{ url: string, body?: string }} Request Both parts are safe between a shell's single quotes. */
/** @typedef {{ detail: string, status?: number, code?: string, field?: string, would_fit?: string }} Problem */

/** A longer query, such as a large maze's, goes in a POST's body. Many gateways take no URL over 8 KiB. */
const LONGEST_QUERY = 4000;
const MOST_RETRIES = 2;
/** The time that the network is allowed, on top of the service's own deadline. */
const NETWORK_MS = 5000;
/** The time allowed for the spec, which is fetched before the deadline is known. */
const STARTUP_MS = 15_000;

/** Why there is no answer. */
export class Refusal extends Error {
  /**
   * @param {Problem} problem
   * @param {string} query What was asked.
   */
  constructor({ detail, status, code, field, would_fit: wouldFit }, query = "") {
    super(detail);
    this.query = query;
    /** A query like it that the same route would admit. */
    this.wouldFit = wouldFit;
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
    const [openApi, info] = await Promise.all(
      ["openapi.json", "info"].map((url) => send({ url }, readJson, STARTUP_MS)),
    );
    return new Service(new Spec(openApi), Math.ceil(1000 * info.limits.deadline_seconds) + NETWORK_MS);
  }

  /**
   * A question's request, with those of its parameters that the route takes. A batch takes those of its `path`.
   * @param {Question} question
   * @returns {Request}
   */
  requestFor({ route, params }) {
    const names = [route, params.path?.slice(1) ?? ""].flatMap((path) => [
      ...this.spec.parametersOf(path).keys(),
    ]);
    const pairs = new URLSearchParams();
    for (const name of names) if (params[name]) pairs.set(name, params[name]);
    const [url, query] = [new URL(route, document.baseURI).href.replaceAll("'", "%27"), legible(pairs)];
    if (query.length > LONGEST_QUERY && route !== "batch") return { url, body: query };
    return { url: query ? `${url}?${query}` : url };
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
    const read = route === "batch" ? readJsonLines : readJson;
    return send(this.requestFor({ route, params }), read, this.#timeoutMs, signal);
  }

  /**
   * @param {Question} question
   * @returns {Promise<string>} Its answer as CSV.
   * @throws {Refusal}
   */
  csv({ route, params }) {
    const request = this.requestFor({ route, params: { ...params, format: "csv" } });
    return send(request, (response) => response.text(), this.#timeoutMs);
  }

  /**
   * Has the service read what the user typed: `1e3` is `1000`, a square is a `row` and a `column`, and defaults
   * are left out.
   * @param {keyof Answers} route
   * @param {Params[]} questions Ones that take no work, so that each is refused only if it is badly put.
   * @param {AbortSignal} signal
   * @returns {Promise<Params[]>} Each, with the route's parameters as they were understood.
   * @throws {Refusal} That of the first to be refused.
   */
  async understand(route, questions, signal) {
    const taken = this.spec.parametersOf(route);
    const answers = await Promise.allSettled(questions.map((params) => this.ask(route, params, signal)));
    signal.throwIfAborted();
    return answers.map((answer, i) => {
      if (answer.status === "rejected") throw answer.reason;
      const others = Object.entries(questions[i]).filter(([name]) => !taken.has(name));
      return Object.fromEntries([...others, ...new URLSearchParams(answer.value.query)]);
    });
  }
}

/**
 * An answer that the caller can do without.
 * @template T
 * @param {Promise<T>} answer
 * @returns {Promise<T | undefined>} None if the service will never give it.
 */
export function orElse(answer) {
  return answer.catch((error) => {
    if (error instanceof Refusal && !error.transient) return undefined;
    throw error;
  });
}

/**
 * A query string in which squares, lists and layouts can still be read.
 * @param {URLSearchParams} query
 * @returns {string}
 */
export function legible(query) {
  return query.toString().replace(/%(2C|2F|3A)/g, decodeURIComponent);
}

/** @param {Response} response */
function readJson(response) {
  return response.json();
}

/** @param {Response} response */
async function readJsonLines(response) {
  const lines = (await response.text()).trim().split("\n");
  return { rows: lines.map((line) => JSON.parse(line)) };
}

/**
 * Fetches an answer, and waits its turn if the service is busy.
 * @param {Request} request
 * @param {(response: Response) => Promise<any>} read
 * @param {number} timeoutMs For each try.
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 * @throws {Refusal}
 */
async function send({ url, body }, read, timeoutMs, signal = new AbortController().signal) {
  const post = body ? { method: "POST", body: new URLSearchParams(body) } : {};
  for (let retries = 0; ; retries++) {
    const timeout = AbortSignal.timeout(timeoutMs);
    const options = { ...post, signal: AbortSignal.any([signal, timeout]) };
    const response = await fetch(url, options).catch(() => undefined);
    const content = response && (await (response.ok ? read : readJson)(response).catch(() => undefined));
    signal.throwIfAborted();
    if (response?.ok && content) return content;
    if (timeout.aborted) {
      throw new Refusal({ detail: `The service did not answer in ${Math.round(timeoutMs / 1000)} seconds.` });
    }
    if (!response) throw new Refusal({ detail: "The service cannot be reached." });
    if (response.ok) throw new Refusal({ detail: "The service's answer cannot be read." });

    const { status, headers } = response;
    if (status !== 429 || retries === MOST_RETRIES) {
      // A gateway in front of the service may answer with anything.
      const problem = { detail: `The request failed with status ${status}.`, ...content, status };
      throw new Refusal(problem, body ?? url.split("?")[1]);
    }
    const seconds = Number(headers.get("retry-after")) || 1;
    await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
  }
}
