// This file turns a server card, or a server's `serverInfo`, into the MCP Registry's `server.json`.
import { isObject, type JsonObject, pick } from "@tripod-mcp/schema";
import { webUrl } from "../check/discovery.ts";
import { isLoopback } from "../check/other-hosts.ts";
import { Failure } from "../failure.ts";

const SCHEMA = "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json";
const ICON_TYPES = ["image/png", "image/jpeg", "image/jpg", "image/svg+xml", "image/webp"];

type Test = (value: unknown) => boolean;

const isText =
  (most = Infinity): Test =>
  (value) =>
    typeof value === "string" && value !== "" && [...value].length <= most;
const matches =
  (pattern: RegExp): Test =>
  (value) =>
    typeof value === "string" && pattern.test(value);
const isOneOf =
  (...choices: unknown[]): Test =>
  (value) =>
    choices.includes(value);
const isListOf =
  (test: Test): Test =>
  (value) =>
    Array.isArray(value) && value.every(test);
const isUri: Test = (value) => webUrl(value) !== undefined && matches(/^[\w\-.~:/?#@!$&'()*+,;=%]+$/)(value);
const isFlag = isOneOf(true, false);

/** Tests an object by the members that it has, among which must be the `required` ones. */
const isObjectOf =
  (tests: Record<string, Test>, ...required: string[]): Test =>
  (value) =>
    isObject(value) &&
    Object.entries(tests).every(([key, test]) =>
      value[key] === undefined ? !required.includes(key) : test(value[key]),
    );

const isMapOf =
  (test: Test): Test =>
  (value) =>
    isObject(value) && Object.values(value).every(test);
const isString: Test = (value) => typeof value === "string";

const INPUT = {
  ...Object.fromEntries(["description", "default", "placeholder", "value"].map((key) => [key, isString])),
  isRequired: isFlag,
  isSecret: isFlag,
  format: isOneOf("string", "number", "boolean", "filepath"),
  choices: isListOf(isString),
};
const variables = isMapOf(isObjectOf(INPUT));
const headers = isListOf(isObjectOf({ ...INPUT, name: isString, variables }, "name"));
const isRemote = isObjectOf(
  { type: isOneOf("streamable-http", "sse"), url: matches(/^https?:\/\/\S+$/), headers, variables },
  "type",
  "url",
);
const isIcon = isObjectOf(
  {
    src: (src) => isUri(src) && isText(255)(src),
    mimeType: isOneOf(...ICON_TYPES),
    sizes: isListOf(matches(/^(\d+x\d+|any)$/)),
    theme: isOneOf("light", "dark"),
  },
  "src",
);

const REQUIRED: Record<string, [test: Test, advice: string]> = {
  name: [matches(/^(?=.{3,200}$)[a-zA-Z\d.-]+\/[\w.-]+$/), "a name such as com.example/weather. Give one with --name"],
  description: [isText(100), "a description of at most 100 characters. Give one with --description"],
  version: [
    (version) => isText(255)(version) && !matches(/^[\^~<>=]|^[\d.]+\.[x*]$/)(version),
    "the server to state one version, and no range",
  ],
};

const OPTIONAL: Record<string, [test: Test, expected: string]> = {
  title: [isText(100), "at most 100 characters"],
  websiteUrl: [isUri, "a URL"],
  repository: [
    isObjectOf({ url: isUri, source: isString, subfolder: isString, id: isString }, "url", "source"),
    "a url and a source",
  ],
};

export interface Given {
  /** The address at which the server was read. */
  readonly url: URL;
  readonly name?: string | undefined;
  readonly description?: string | undefined;
  readonly remote?: URL | undefined;
}

function remotesOf(source: JsonObject, { url, remote }: Given): JsonObject[] {
  const listed = [source.remotes].flat().filter(isObject);
  // The query of the address that was read is left out, since it may hold a key.
  const fallback = { type: "streamable-http", url: url.origin + url.pathname };
  const [first, ...others] = listed.map((each) => pick(each, ["type", "url", "headers", "variables"]));
  const remotes = remote ? [{ ...fallback, ...first, url: remote.href }] : [{ ...fallback, ...first }, ...others];
  for (const each of remotes) {
    const address = webUrl(each.url);
    if (!isRemote(each) || (address && isLoopback(address)))
      throw new Failure(
        `The registry needs a public endpoint, and got ${JSON.stringify(each).slice(0, 300)}. Give its URL with --remote`,
      );
  }
  return remotes;
}

/** Makes a document that fits the registry's schema. `omitted` says what did not fit and could be done without. */
export function serverJsonOf(source: JsonObject, given: Given): { document: JsonObject; omitted: string[] } {
  const values = { ...source, ...pick(given, ["name", "description"]) };
  const document: JsonObject = { $schema: SCHEMA };
  const omitted: string[] = [];
  for (const [key, [fits, advice]] of Object.entries(REQUIRED)) {
    if (!fits(values[key]))
      throw new Failure(
        `The ${key} is ${JSON.stringify(values[key])?.slice(0, 300) ?? "missing"}, and the registry needs ${advice}`,
      );
    document[key] = values[key];
  }
  for (const [key, [fits, expected]] of Object.entries(OPTIONAL)) {
    if (fits(values[key])) document[key] = values[key];
    else if (values[key] !== undefined) omitted.push(`the ${key}, for which the registry takes ${expected}`);
  }
  const icons = [source.icons ?? []].flat();
  if (icons.some(isIcon)) document.icons = icons.filter(isIcon);
  if (!icons.every(isIcon))
    omitted.push("an icon. The registry takes a URL of at most 255 characters, to a PNG, JPEG, SVG or WebP");
  return { document: { ...document, remotes: remotesOf(source, given) }, omitted };
}
