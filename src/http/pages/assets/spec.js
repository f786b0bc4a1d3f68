/** @file What the service's OpenAPI spec says of each question's parameters. The forms are built from it. */

/**
 * @typedef {object} Parameter
 * @property {string} name
 * @property {string[]} aliases
 * @property {string} help Its description, range and default, with code between backticks.
 * @property {string} range A sentence, or nothing if it is no integer.
 * @property {number} maximum Infinite where the spec gives none.
 * @property {boolean} isBoolean
 * @property {boolean} isList Whether its repeats add up.
 * @property {string[]} choices The words that it may be, if it is a keyword.
 */

/** @typedef {Map<string, Parameter>} Parameters By name. */

/**
 * @typedef {{
 *   $ref?: string, oneOf?: Schema[], anyOf?: Schema[], type?: string | string[], enum?: string[], maximum?: number
 * }} Schema
 * @typedef {{ name: string, description: string, schema: Schema, explode?: boolean }} Declaration
 * @typedef {{
 *   paths: Record<string, { get?: { parameters?: Declaration[] } }>,
 *   components: { schemas: Record<string, Schema> },
 * }} OpenApi
 */

/** OpenAPI has no place for aliases, nor for a limit past 2^53, so the spec gives them in these sentences. */
const ALIASES = / ?Also called [^.]+\./;
const RANGE = /From \S+ to \S+\./;

export class Spec {
  /** @type {Map<string, Parameters>} */
  #routes = new Map();

  /** @param {OpenApi} document */
  constructor({ paths, components }) {
    for (const [path, { get }] of Object.entries(paths)) {
      const parameters = get?.parameters?.map((declared) => parameterOf(declared, components.schemas)) ?? [];
      this.#routes.set(path.slice(1), new Map(parameters.map((parameter) => [parameter.name, parameter])));
    }
  }

  /**
   * @param {string} route A path without its first slash.
   * @returns {Parameters}
   */
  parametersOf(route) {
    return this.#routes.get(route) ?? new Map();
  }

  /**
   * @param {string} route
   * @param {string} name
   * @returns {number}
   */
  maximumOf(route, name) {
    return this.parametersOf(route).get(name)?.maximum ?? Infinity;
  }

  /**
   * The parameters of a route and of all the routes below it. The first to take a name describes it.
   * @param {string} root
   * @returns {Parameters}
   */
  family(root) {
    /** @type {Parameters} */
    const family = new Map();
    for (const [route, parameters] of this.#routes) {
      if (route.split("/")[0] !== root) continue;
      for (const [name, parameter] of parameters) if (!family.has(name)) family.set(name, parameter);
    }
    return family;
  }
}

/**
 * @param {Declaration} declaration
 * @param {Record<string, Schema>} schemas
 * @returns {Parameter}
 */
function parameterOf({ name, description, schema, explode }, schemas) {
  const forms = alternatives(schema, schemas);
  return {
    name,
    aliases: ALIASES.exec(description)?.[0].match(/\w+(?=`)/g) ?? [],
    help: description.replace(ALIASES, ""),
    range: RANGE.exec(description)?.[0] ?? "",
    maximum: Math.min(...forms.map((form) => form.maximum ?? Infinity)),
    isBoolean: forms.some((form) => [form.type].flat().includes("boolean")),
    isList: explode === false,
    choices: forms.flatMap((form) => form.enum ?? []),
  };
}

/**
 * The plain schemas that a value may match, with references followed.
 * @param {Schema} schema
 * @param {Record<string, Schema>} schemas
 * @returns {Schema[]}
 */
function alternatives(schema, schemas) {
  if (schema.$ref) return alternatives(schemas[schema.$ref.replace(/.*\//, "")], schemas);
  return (schema.oneOf ?? schema.anyOf)?.flatMap((other) => alternatives(other, schemas)) ?? [schema];
}
