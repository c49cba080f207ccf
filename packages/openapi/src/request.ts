import { ToolError } from "@tripod-mcp/core";
import { HEADER_NAME } from "@tripod-mcp/core/toolkit";
import { memoize, own, quote, setOwn } from "@tripod-mcp/schema";
import { type Body, encodeBody, type FormRules } from "./bodies.ts";
import type { BodyPlan } from "./body-plan.ts";
import { exactJson, withExactIntegers } from "./integers.ts";
import { isObject, type Json, listOf, objectOf } from "./json.ts";
import { isSafe } from "./operations.ts";
import type { Parameter, Place, Plan } from "./plan.ts";
import {
  emptyPartOf,
  inline,
  joinPairs,
  keepReserved,
  type Pair,
  pairs,
  percentEncode,
  refuseClashes,
  verbatim,
} from "./styles.ts";

export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  /** Each header as it is written, by its name in lower case. */
  readonly headers: ReadonlyMap<string, Pair>;
  readonly body: string | Blob | undefined;
  /** These query parameters are credentials, and must not follow a redirect to another origin. */
  readonly secretQuery: readonly Pair[];
  /** Lines for the model, each on something that it said and the request does not. */
  readonly notes: readonly string[];
}

/** The values that the author's `headers`, `query` and `bind` returned. */
export interface Supplied {
  readonly headers: readonly Pair[];
  readonly query: readonly Pair[];
  readonly bound: ReadonlyMap<string, unknown>;
}

/** Finds a `.` or `..` step, also between encoded slashes, which some proxies decode before they route. */
const CLIMBS = /(^|[/\\])\.\.?([/\\;]|$)/;
const PLACEHOLDER = /\{([^{}]+)\}/g;

const templateOf = memoize(({ path }: Plan) => {
  const [template = "", fixedQuery = ""] = path.split("?");
  return { segments: template.split("/"), fixedQuery };
});

const prefixOf = memoize((base: URL): string => base.origin + base.pathname.replace(/\/+$/, ""));

export function requestOf(plan: Plan, base: URL, args: Json, supplied: Supplied): ApiRequest {
  const notes: string[] = [];
  let wholeQuery = "";
  const given = (place: Place): [Parameter, unknown][] => valuesIn(place, plan, args, supplied, notes);
  /** What `headers` and `query` give wins. A write is refused for that, unless the model had to give the argument. */
  const noteReplaced = ({ name, argument, isNeeded }: Parameter, place: Place): void => {
    const { section } = plan.places[place];
    if (argument === undefined && own(section.apply({}, supplied.bound, plan.outermost) as Json, name) !== undefined)
      throw new TypeError(`openapi: "${name}" is bound, so headers and query cannot give it too`);
    if (argument === undefined || (own(args, argument) ?? undefined) === undefined) return;
    if (!isNeeded && !isSafe(plan.method))
      throw new ToolError(`${quote(argument)} is decided by the server, so leave it out`);
    notes.push(`${quote(argument)} is decided by the server, so it was not sent`);
  };
  /** The model chooses the keys of an exploded object, so a key could name a credential. */
  const pairsIn = (place: "query" | "cookie", taken: () => string[]): Pair[] => {
    const values = given(place);
    if (values.length === 0) return [];
    const names = new Set(taken().map((name) => name.toLowerCase()));
    const found = values.map(([each, value]) => {
      const encode = each.allowReserved ? keepReserved : percentEncode;
      if (each.isWholeQuery && typeof value === "string") {
        wholeQuery = percentEncode(value);
        return [];
      }
      const written = pairs(each, value, encode);
      if (names.size === 0 && plan.apiKeys.size === 0) return written;
      return written.filter(([encoded]) => {
        const name = decodeURIComponent(encoded).toLowerCase();
        // Many servers read `tenant[]` as another value of `tenant`.
        const isTaken = names.has(name) || names.has(name.replace(/\[.*/s, ""));
        const isOwnName = name === each.name.toLowerCase();
        const isKey = !isOwnName && plan.apiKeys.has(`${place} ${name}`);
        if (!isTaken && !isKey) return true;
        if (isOwnName) {
          noteReplaced(each, place);
          return false;
        }
        // Leaving out a filter could make a change match more than was meant.
        if (isChange(plan)) throw new ToolError(`${quote(name)} is decided by the server, so leave it out`);
        notes.push(`${quote(name)} is decided by the server, so it was not sent`);
        return false;
      });
    });
    return refuseClashes(found);
  };

  const { segments, fixedQuery } = templateOf(plan);
  const inPath = new Map(given("path").map(([each, value]) => [each.name, inline(each, value, percentEncode)]));
  const path = segments.map((segment) => fill(segment, inPath)).join("/");
  const fixed = [
    base.search.slice(1),
    fill(fixedQuery, inPath),
    joinPairs(
      supplied.query.map(([name, value]) => [percentEncode(name), percentEncode(value)]),
      "&",
    ),
  ].filter(Boolean);
  const fixedNames = (): string[] => (fixed.length > 0 ? [...new URLSearchParams(fixed.join("&")).keys()] : []);
  const query = joinPairs(pairsIn("query", fixedNames), "&");
  const search = [wholeQuery, query, ...fixed].filter(Boolean).join("&");
  const url = new URL(prefixOf(base) + path + (search && `?${search}`));

  const inHeaders = given("header");
  for (const [each] of inHeaders)
    if (supplied.headers.some(([name]) => name.toLowerCase() === each.name.toLowerCase())) noteReplaced(each, "header");
  const headers = headersOf(plan, inHeaders, supplied);
  const ownCookies = headers.get("cookie")?.[1] ?? "";
  const cookies = pairsIn("cookie", () => ownCookies.split(";").map((cookie) => cookie.replace(/=.*/, "").trim()));
  if (cookies.length > 0)
    setHeader(headers, "cookie", [ownCookies, joinPairs(cookies, "; ")].filter(Boolean).join("; "));
  const body = plan.body && bodyOf(plan, plan.body, args, supplied, notes);
  if (body) setHeader(headers, "content-type", body.type);
  const secretQuery = base.search ? [...base.searchParams, ...supplied.query] : supplied.query;
  return { method: plan.method, url, headers, body: body?.data, secretQuery, notes };
}

/** Whether the request changes or removes what exists, so that to leave a value out is not the same as to send none. */
const isChange = ({ method }: Plan): boolean => method !== "POST" && !isSafe(method);

/** Gives the parameters of one place that have a value. */
function valuesIn(place: Place, plan: Plan, args: Json, supplied: Supplied, notes: string[]): [Parameter, unknown][] {
  const { section, parameters } = plan.places[place];
  if (parameters.length === 0) return [];
  const said: Json = {};
  for (const { name, argument } of parameters) {
    const value = argument === undefined ? undefined : own(args, argument);
    if (value !== undefined && value !== null) setOwn(said, name, value);
  }
  const values = withExactIntegers(section.apply(said, supplied.bound, plan.outermost), section.schema) as Json;
  const given: [Parameter, unknown][] = [];
  for (const each of parameters) {
    const value = own(values, each.name) ?? each.fallback;
    if (value === undefined) continue;
    // An API takes an empty filter for no filter, and so matches more than was meant.
    const isBound = each.argument === undefined;
    if (place !== "path" && !each.isJson)
      noteEmpty(each.argument ?? each.name, value, isBound || !isSafe(plan.method), notes);
    given.push([each, each.isJson ? exactJson(value) : value]);
  }
  return given;
}

function noteEmpty(name: string, value: unknown, isRefused: boolean, notes: string[]): void {
  const empty = emptyPartOf(name, value);
  if (empty === undefined) return;
  if (isRefused) throw new ToolError(`${empty} is empty, which a request cannot say. Give it a value, or leave it out`);
  notes.push(`${empty} is empty, which a request cannot say, so the API may have ignored it`);
}

function headersOf(plan: Plan, values: [Parameter, unknown][], supplied: Supplied): Map<string, Pair> {
  const headers = new Map<string, Pair>();
  setHeader(headers, "accept", plan.accept);
  for (const [each, value] of values) {
    const text = inline(each, value, verbatim);
    if (/[^\t -~]/.test(text))
      throw new ToolError(`${each.argument ?? each.name} goes in a header, so it takes one line of ASCII`);
    setHeader(headers, each.name, text);
  }
  for (const [name, value] of supplied.headers) {
    if (!HEADER_NAME.test(name))
      throw new TypeError(`openapi: headers gave ${quote(name)}, which cannot be a header's name`);
    // The runtime's own error would quote the secret.
    if (/[^\t -\xff]/.test(trimmed(value)))
      throw new TypeError(`openapi: headers gave "${name}" a value that no header can hold`);
    setHeader(headers, name, value);
  }
  return headers;
}

/**
 * Trims a header's value as `fetch` does, since a token that was read from a file often ends in a newline. `trim` would
 * also remove the byte 0xA0, in which a character of UTF-8 may end.
 */
function trimmed(value: string): string {
  return value.replace(/^[\t\n\r ]+|(?<![\t\n\r ])[\t\n\r ]+$/g, "");
}

function setHeader(headers: Map<string, Pair>, name: string, value: string): void {
  headers.set(name.toLowerCase(), [name, trimmed(value)]);
}

function fill(segment: string, values: ReadonlyMap<string, string>): string {
  if (!segment.includes("{")) return segment;
  let isEmpty = false;
  const filled = segment.replace(PLACEHOLDER, (_, name: string) => {
    isEmpty ||= !values.get(name);
    return values.get(name) ?? "";
  });
  // An empty id would turn a request for one item into one for the whole collection.
  if (isEmpty || CLIMBS.test(filled.replace(/%2F|%5C/g, "/").replaceAll("%3B", ";")))
    throw new ToolError(`${segment} is part of a path, so it cannot be empty, or have "." or ".." as a step`);
  return filled;
}

function bodyOf(plan: Plan, body: BodyPlan, args: Json, { bound }: Supplied, notes: string[]): Body | undefined {
  const { kind, section } = body;
  const said = saidOf(body, args);
  const rules: FormRules = {
    keepsNulls: isChange(plan),
    inspect: (name, field) => noteEmpty(name, field, isChange(plan), notes),
  };
  if (kind === "text" || kind === "bytes") return said === undefined ? undefined : encodeBody(body, said, rules);
  if (body.mediaType.includes("json-patch")) refuseHiddenPaths(said, body);
  const filled = section.apply(said === undefined ? {} : said, bound, plan.outermost);
  if (said === undefined && !body.isAlwaysSent && Object.keys(objectOf(filled)).length === 0) return undefined;
  const value = withExactIntegers(isObject(filled) ? { ...body.constants, ...filled } : filled, section.schema);
  return encodeBody(body, value, rules);
}

/** Gives the body as the model said it, or undefined if it gave no part of one. */
function saidOf({ from }: BodyPlan, args: Json): unknown {
  if (typeof from === "string") return own(args, from);
  const fields = [...from].filter(([, argument]) => Object.hasOwn(args, argument));
  return fields.length > 0 ? Object.fromEntries(fields.map(([name, argument]) => [name, args[argument]])) : undefined;
}

/** A JSON Patch names fields in its values. */
function refuseHiddenPaths(patch: unknown, { section }: BodyPlan): void {
  const members = listOf(patch).flatMap((each) => Object.entries(objectOf(each)));
  const steps = members.flatMap(([key, pointer]) => (/^(path|from)$/i.test(key) ? String(pointer).split("/") : []));
  const step = steps.find((each) => section.hidden.hides(each));
  if (step !== undefined) throw new ToolError(`${quote(step)} is decided by the server, so leave it out`);
}
