import {
  createModule,
  type JsonSchema,
  type MaybeAuth,
  type Module,
  portableSchema,
  type ToolAnnotations,
} from "@tripod-mcp/core";
import { handlerOf } from "./call.ts";
import { type Document, loadDocument } from "./document.ts";
import { type Json, listOf, messageOf, textOf } from "./json.ts";
import { type Operation, operationsOf, serverOf } from "./operations.ts";
import { type Customization, checkOptions, type OpenApiOptions, type OperationInfo, type Settings } from "./options.ts";
import { planOf } from "./plan.ts";

/** Makes a module with one tool for each operation of a Swagger 2.0, or OpenAPI 3.0 or 3.1, document. */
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

  for (const operation of chosen) {
    const { info } = operation;
    // A missing server for the whole document throws, so that the author sets `baseUrl`. A bad server of one operation
    // leaves only that operation out.
    const hasOwnServer =
      settings.baseUrl === undefined && listOf(info.source.servers ?? operation.pathItem.servers).length > 0;
    const shared = hasOwnServer ? undefined : baseOf(document, operation, settings);
    const { name = info.name, confirm, annotations, ...custom } = customizationOf(info, settings);
    let input: JsonSchema | undefined;
    try {
      const base = shared ?? baseOf(document, operation, settings);
      const plan = planOf(document, operation, settings.omit ?? []);
      input = portableSchema(plan.input as JsonSchema);
      const definition = {
        title: textOf(info.source.summary),
        ...custom,
        description: custom.description ?? info.description,
        annotations: { ...hintsOf(info.method), ...annotations },
        input,
      };
      const handler = handlerOf(plan, base, confirm, settings);
      module.tool(name, definition, (args, ctx) => handler(args as Json, ctx));
    } catch (error) {
      // If the schema is valid, the mistake is in `customize`, and must not be reported as the document's.
      if (input && isValidInput(input)) throw error;
      leaveOut(`${info.method} ${info.path}`, messageOf(error));
    }
  }
  return module as Module<C, A>;
}

function isValidInput(input: JsonSchema): boolean {
  try {
    createModule().tool("tool", { input }, () => "");
    return true;
  } catch {
    return false;
  }
}

/** Refuses unknown tags and names, since a misspelt one would drop a scope or a confirmation in silence. */
function checkChoices(all: readonly OperationInfo[], { tags = [], customize }: Settings): void {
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

function customizationOf(info: OperationInfo, { customize = {} }: Settings): Customization {
  if (typeof customize === "function") return customize(info) ?? {};
  const under = (key = ""): Customization | undefined => (Object.hasOwn(customize, key) ? customize[key] : undefined);
  return { ...under(info.operationId), ...under(info.name) };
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
  const readOnlyHint = ["GET", "HEAD", "OPTIONS"].includes(method);
  return {
    readOnlyHint,
    // A POST may add or destroy, so it keeps MCP's default.
    ...(method !== "POST" && { destructiveHint: !readOnlyHint }),
    idempotentHint: method !== "POST" && method !== "PATCH",
    openWorldHint: true,
  };
}
