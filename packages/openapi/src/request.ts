import { ToolError } from "@tripod-mcp/core";
import { type Body, encodeBody } from "./bodies.ts";
import type { Json } from "./json.ts";
import type { Parameter, Plan } from "./plan.ts";
import { exactJson, inline, joinPairs, keepReserved, type Pair, pairs, percentEncode, verbatim } from "./styles.ts";

export interface ApiRequest {
  readonly method: string;
  readonly url: URL;
  readonly headers: Headers;
  readonly body: string | Blob | undefined;
  /** These query parameters are credentials, and must not follow a redirect to another origin. */
  readonly secretQuery: readonly Pair[];
}

/** The values that the author's `headers` and `query` returned. */
export interface Supplied {
  readonly headers: readonly Pair[];
  readonly query: readonly Pair[];
}

/** Finds a `.` or `..` step, also between encoded slashes, which some proxies decode before they route. */
const CLIMBS = /(^|[/\\])\.\.?([/\\;]|$)/;
const PLACEHOLDER = /\{([^{}]+)\}/g;

export function requestOf(plan: Plan, base: URL, args: Json, supplied: Supplied): ApiRequest {
  const given = (place: Parameter["place"]): [Parameter, unknown][] =>
    plan.parameters
      .filter((each) => each.place === place && Object.hasOwn(args, each.argument) && args[each.argument] !== null)
      .map((each) => [each, each.isJson ? exactJson(args[each.argument]) : args[each.argument]]);
  /** The model chooses the keys of an exploded object, so a key could name a credential. */
  const pairsIn = (place: "query" | "cookie", taken: string[]): Pair[] => {
    const found = given(place).flatMap(([each, value]) => {
      const written = pairs(each, value, each.allowReserved ? keepReserved : percentEncode);
      // Leaving out an empty filter could make a delete match more than was meant.
      if (written.length === 0 && ["DELETE", "PUT", "PATCH"].includes(plan.method))
        throw new ToolError(`${each.argument} is empty, which a request cannot say. Give it a value, or leave it out`);
      return written;
    });
    const names = new Set(taken.map((name) => name.toLowerCase()));
    return found.filter(([encoded]) => {
      const name = decodeURIComponent(encoded).toLowerCase();
      // Many servers read `tenant[]` as another value of `tenant`.
      return !names.has(name) && !names.has(name.replace(/\[.*/s, "")) && !plan.withheld.has(name);
    });
  };

  const url = new URL(base);
  const [template = "", fixedQuery = ""] = plan.path.split("?");
  const inPath = new Map(given("path").map(([each, value]) => [each.name, inline(each, value, percentEncode)]));
  url.pathname =
    base.pathname.replace(/\/+$/, "") +
    template
      .split("/")
      .map((segment) => fill(segment, inPath))
      .join("/");
  const fixed = [
    base.search.slice(1),
    fill(fixedQuery, inPath),
    joinPairs(
      supplied.query.map(([name, value]) => [percentEncode(name), percentEncode(value)]),
      "&",
    ),
  ].filter(Boolean);
  const query = joinPairs(pairsIn("query", [...new URLSearchParams(fixed.join("&")).keys()]), "&");
  url.search = [query, ...fixed].filter(Boolean).join("&");

  const headers = new Headers({ accept: plan.accept });
  for (const [each, value] of given("header")) {
    const text = inline(each, value, verbatim);
    if (/[^\t -~]/.test(text)) throw new ToolError(`${each.argument} goes in a header, so it takes one line of ASCII`);
    headers.set(each.name, text);
  }
  for (const [name, value] of supplied.headers) {
    // The runtime's own error would quote the secret.
    if (/[^\t -\xff]/.test(value.trim()))
      throw new TypeError(`openapi: headers gave "${name}" a value that no header can hold`);
    headers.set(name, value);
  }
  const ownCookies = headers.get("cookie") ?? "";
  const cookies = pairsIn(
    "cookie",
    ownCookies.split(";").map((cookie) => cookie.replace(/=.*/, "").trim()),
  );
  if (cookies.length > 0) headers.set("cookie", [ownCookies, joinPairs(cookies, "; ")].filter(Boolean).join("; "));
  const body = bodyOf(plan, args);
  if (body) headers.set("content-type", body.type);
  return {
    method: plan.method,
    url,
    headers,
    body: body?.data,
    secretQuery: [...base.searchParams, ...supplied.query],
  };
}

function fill(segment: string, values: ReadonlyMap<string, string>): string {
  if (!segment.includes("{")) return segment;
  const filled = segment.replace(PLACEHOLDER, (_, name: string) => values.get(name) ?? "");
  const isEmpty = [...segment.matchAll(PLACEHOLDER)].some(([, name = ""]) => !values.get(name));
  // An empty id would turn a request for one item into one for the whole collection.
  if (isEmpty || CLIMBS.test(filled.replace(/%2F|%5C/g, "/").replaceAll("%3B", ";")))
    throw new ToolError(`${segment} is part of a path, so it cannot be empty, or have "." or ".." as a step`);
  return filled;
}

function bodyOf({ body }: Plan, args: Json): Body | undefined {
  if (!body) return undefined;
  const { from } = body;
  if (typeof from === "string") return Object.hasOwn(args, from) ? encodeBody(body, args[from]) : undefined;
  const fields = [...from].filter(([, argument]) => Object.hasOwn(args, argument));
  if (fields.length === 0 && !body.isRequired) return undefined;
  return encodeBody(body, Object.fromEntries(fields.map(([name, argument]) => [name, args[argument]])));
}
