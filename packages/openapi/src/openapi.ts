import { createModule, type MaybeAuth, type Module, type Schema, type ToolAnnotations } from "@tripod-mcp/core";
import { type Customization, customizationOf } from "@tripod-mcp/core/shaping";
import { handlerOf } from "./call.ts";
import { type Document, loadDocument } from "./document.ts";
import { fileSchemaOf } from "./files.ts";
import { type Json, joinLines, listOf, messageOf, textOf } from "./json.ts";
import { LazyInputs } from "./lazy-inputs.ts";
import { isSafe, METHODS, type Operation, operationsOf, serverOf } from "./operations.ts";
import { checkOptions, type OpenApiOptions, type OperationInfo, type Settings } from "./options.ts";
import { type Plan, planOf } from "./plan.ts";
import { Schemas } from "./schemas.ts";

/** OpenAI's API and VS Code take no more tools than this. */
const MAX_TOOLS = 128;
/** A list of this many characters is about 50,000 tokens, which every request to the model then carries. */
const MAX_LIST_CHARS = 200_000;

/** Makes a module with one tool for each operation of a Swagger 2.0, or OpenAPI 3.0 to 3.2, document. */
export async function openapi<C = unknown, A extends MaybeAuth = MaybeAuth>(
  options: OpenApiOptions<C, A>,
): Promise<Module<C, A>> {
  const settings = checkOptions(options);
  const document = await loadDocument(settings);
  const module = createModule();
  const leaveOut = (what: string, why: string): void =>
    module.warn(`openapi-left-out:${what}`, `The OpenAPI operation ${what} was left out: ${why}`);
  const operations = operationsOf(document, leaveOut);
  checkChoices(
    operations.map(({ info }) => info),
    settings,
  );
  const chosen = operations.filter(({ info }) => isChosen(info, settings));
  if (chosen.length === 0)
    module.warn("openapi-empty", "No operation of the OpenAPI document was chosen, so it gives no tools");

  const planning = { document, schemas: new Schemas(document), fileSchema: fileSchemaOf(settings.file) };
  const inputs = new LazyInputs();
  const unmatched = new Set(hiddenNamesOf(settings));
  const sizes = new Map<string, number>();
  const nested = new Map<string, string>();
  for (const operation of chosen) {
    const { info } = operation;
    const label = `${info.method} ${info.path}`;
    // A missing server for the whole document throws, so that the author sets `baseUrl`. A bad server of one operation
    // leaves only that operation out.
    const hasOwnServer =
      settings.baseUrl === undefined && listOf(info.source.servers ?? operation.pathItem.servers).length > 0;
    const shared = hasOwnServer ? undefined : baseOf(document, operation, settings);
    const keys = [info.operationId ?? info.name, info.name];
    const custom = customizationOf(settings, info, keys, `openapi: customize for ${info.name}`);
    let converted: { base: URL; plan: Plan; input: Schema };
    try {
      const base = shared ?? baseOf(document, operation, settings);
      const plan = planOf(operation, { ...planning, hiddenNames: hiddenNamesOf(settings, custom) });
      for (const name of plan.matched) unmatched.delete(name);
      converted = { base, plan, input: inputs.schemaOf(plan.input) };
    } catch (error) {
      leaveOut(label, messageOf(error));
      continue;
    }
    // From here on, a mistake is in the options, and must not be reported as the document's.
    const { base, plan, input } = converted;
    checkHidden(info, plan, settings, custom);
    const { name = info.name, confirm: _confirm, bind: _bind, omit: _omit, result: _result, ...fields } = custom;
    const definition = {
      title: textOf(info.source.summary),
      ...fields,
      description: fields.description ?? joinLines(info.description, plan.notes),
      annotations: { ...hintsOf(info.method), ...fields.annotations },
    };
    const handler = handlerOf(plan, base, custom, settings);
    module.tool(name, { ...definition, input }, (args, ctx) => handler(args as Json, ctx));
    for (const hidden of plan.nested) if (!nested.has(hidden)) nested.set(hidden, name);
    sizes.set(name, JSON.stringify([name, definition, plan.listed]).length);
  }
  // A name may belong to an operation that was not chosen, so that one set of options can serve several modules.
  const isDeclared = (name: string): boolean =>
    operations.some((operation) => {
      try {
        return planOf(operation, { ...planning, hiddenNames: [name] }).matched.has(name);
      } catch {
        return false;
      }
    });
  const stray = [...unmatched].find((name) => !isDeclared(name));
  if (stray !== undefined)
    throw new TypeError(`openapi: bind or omit has "${stray}", which is no parameter or body field of any operation`);
  for (const [name, tool] of nested) module.warn(`openapi-nested:${name}`, nestedWarning(name, tool));
  const warning = sizeWarning(sizes);
  if (warning) module.warn("openapi-large", warning);
  return module as Module<C, A>;
}

/** Gives the names of `omit` and then those of `bind`, since of two spellings of one name the later applies. */
function hiddenNamesOf(...sources: Pick<Customization, "bind" | "omit">[]): string[] {
  return [...sources.flatMap(({ omit = [] }) => omit), ...sources.flatMap(({ bind = {} }) => Object.keys(bind))];
}

/** Refuses a tool's own hidden name that matches nothing, and a path that `omit` would leave with a gap. */
function checkHidden(info: OperationInfo, plan: Plan, settings: Settings, custom: Customization): void {
  const stray = hiddenNamesOf(custom).find((name) => !plan.matched.has(name));
  if (stray !== undefined)
    throw new TypeError(
      `openapi: customize hides "${stray}" of ${info.name}, which has no such parameter or body field`,
    );
  const bind = { ...settings.bind, ...custom.bind };
  const gap = plan.places.path.section.matched.find((name) => !Object.hasOwn(bind, name));
  if (gap !== undefined)
    throw new TypeError(
      `openapi: omit has "${gap}", which is part of the path ${info.path}. Give it a value with bind`,
    );
}

/** A nested field of the same name may mean another thing, as in the `userId` of a message's recipient. */
function nestedWarning(name: string, tool: string): string {
  const marked = (mark: string): string => name.replace(/^(\w+:)?/, `$1${mark}`);
  return `"${name}" in bind or omit also hides a nested field, as in ${tool}. Write "${marked("/")}" to leave nested fields to the model, or "${marked("**/")}" if that is meant`;
}

function sizeWarning(sizes: ReadonlyMap<string, number>): string | undefined {
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 0);
  if (sizes.size <= MAX_TOOLS && total <= MAX_LIST_CHARS) return undefined;
  const tokens = (chars: number): string => Math.ceil(chars / 4).toLocaleString("en-US");
  const largest = [...sizes].sort(([, a], [, b]) => b - a).slice(0, 3);
  const named = largest.map(([name, size]) => `${name} (${tokens(size)})`).join(", ");
  return `The OpenAPI document gives ${sizes.size} tools of about ${tokens(total)} tokens, which is too large a list for many models. The largest are ${named}. Narrow it with tags, methods or filter, and drop fields with omit`;
}

/** Refuses unknown tags and names, since a misspelt one would drop a scope or a confirmation in silence. */
function checkChoices(all: readonly OperationInfo[], { tags = [], methods = [], customize }: Settings): void {
  const isMethod = (name: string): boolean =>
    METHODS.includes(name.toLowerCase()) || all.some((info) => info.method === name.toUpperCase());
  const method = methods.find((each) => !isMethod(each));
  if (method !== undefined) throw new TypeError(`openapi: methods has "${method}", and expected an HTTP method`);
  const tag = tags.find((each) => !all.some((info) => info.tags.includes(each)));
  if (tag !== undefined) {
    const known = [...new Set(all.flatMap((info) => info.tags))].join(", ");
    throw new TypeError(`openapi: no operation has the tag "${tag}". The document has: ${known}`);
  }
  const keys = typeof customize === "object" ? Object.keys(customize) : [];
  const key = keys.find((each) => !all.some(({ name, operationId }) => each === name || each === operationId));
  if (key !== undefined) throw new TypeError(`openapi: customize has "${key}", which is no operationId or tool name`);
}

function isChosen(info: OperationInfo, { tags, methods, filter }: Settings): boolean {
  if (tags && !tags.some((tag) => info.tags.includes(tag))) return false;
  if (methods && !methods.some((method) => method.toUpperCase() === info.method)) return false;
  return !filter || filter(info);
}

function baseOf(document: Document, operation: Operation, settings: Settings): URL {
  const { baseUrl } = settings;
  const address = String(baseUrl ?? serverOf(document, operation));
  const against = baseUrl === undefined ? document.url : undefined;
  const url = URL.canParse(address, against) && !address.includes("{") ? new URL(address, against) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new TypeError(
      `openapi: "${address}" is not a whole address. Set baseUrl, as in "https://api.example.com/v1"`,
    );
  if (url.username || url.password)
    throw new TypeError("openapi: baseUrl cannot hold credentials. Give them in headers");
  // Whoever hosts a document can change it, and so must not choose another place for credentials to go.
  if (against && (settings.headers || settings.query) && url.origin !== new URL(String(settings.document)).origin)
    throw new TypeError(
      `openapi: the document would send your credentials to ${url.origin}. If that is right, set baseUrl`,
    );
  return url;
}

function hintsOf(method: string): ToolAnnotations {
  const readOnlyHint = isSafe(method);
  return {
    readOnlyHint,
    // A POST may add or destroy, and the document does not say which.
    destructiveHint: !readOnlyHint,
    idempotentHint: readOnlyHint || method === "PUT" || method === "DELETE",
    openWorldHint: true,
  };
}
