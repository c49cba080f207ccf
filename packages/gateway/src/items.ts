import {
  type Client,
  type CompleteRequest,
  type Prompt,
  ProtocolError,
  type Resource,
  type ResourceTemplateType,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import {
  type Access,
  type Completer,
  type Context,
  type Defined,
  definePrompt,
  defineRelayedTool,
  defineResource,
  ErrorCode,
  type ListKind,
  type PromptResult,
  portableSchema,
  type ReadResult,
  type RequestContext,
  type ToolResult,
} from "@tripod-mcp/core";
import type { UpstreamRequest } from "./call.ts";
import type { Loaded } from "./catalog.ts";
import type { Connection } from "./connection.ts";
import type { Settings, UpstreamItem } from "./options.ts";
import { Overlaps, variablesOf } from "./overlaps.ts";
import type { Json } from "./questions.ts";

/** The handlers of an upstream's items forward their requests through this. */
export interface Forwarder {
  run(ctx: Context, request: Omit<UpstreamRequest, "kinds">): Promise<unknown>;
  complete(ctx: RequestContext, params: CompleteRequest["params"]): Promise<string[]>;
}

const HANDSHAKE_NOT_FOUND = -32002;

/** Turns an upstream's lists into definitions. */
export class Items {
  readonly #settings: Settings;
  readonly #forwarder: Forwarder;

  constructor(settings: Settings, forwarder: Forwarder) {
    this.#settings = settings;
    this.#forwarder = forwarder;
  }

  async load(kind: ListKind, connection: Connection): Promise<Loaded<Defined>> {
    const { client, isModern } = connection;
    const capability = client.getServerCapabilities()?.[kind];
    if (!capability) return { items: [], ttlMs: Infinity };
    const [items, ...results] = await this.#list(kind, client).catch((error: unknown) => {
      if (isModern || !(error instanceof SdkHttpError) || ![400, 404].includes(error.status)) throw error;
      // The upstream has lost the session.
      void connection.close();
      throw error;
    });
    if (isModern) return { items, ttlMs: Math.min(...results.map(({ ttlMs }) => Number(ttlMs ?? 0))) };
    // Over HTTP a handshake server need not open the stream on which it would announce a change.
    return { items, ttlMs: capability.listChanged && !(this.#settings.target instanceof URL) ? Infinity : 0 };
  }

  async #list(kind: ListKind, client: Client): Promise<[Defined[], ...Json[]]> {
    const options = { cacheMode: "bypass", timeout: this.#settings.timeoutMs } as const;
    if (kind === "tools") {
      const result = await client.listTools(undefined, options);
      return [result.tools.map((tool) => this.#tool(tool)), result];
    }
    if (kind === "prompts") {
      const result = await client.listPrompts(undefined, options);
      return [result.prompts.map((prompt) => this.#prompt(prompt)), result];
    }
    const [fixed, templated] = await Promise.all([
      client.listResources(undefined, options).catch(orElse({ resources: [] })),
      client.listResourceTemplates(undefined, options).catch(orElse({ resourceTemplates: [] })),
    ]);
    const overlaps = new Overlaps(
      fixed.resources.map(({ uri }) => uri),
      templated.resourceTemplates.map(({ uriTemplate }) => uriTemplate),
    );
    const resources = fixed.resources.map((resource) => this.#resource(resource));
    const templates = templated.resourceTemplates.map((each) => this.#template(each, overlaps));
    return [[...resources, ...templates], fixed, templated];
  }

  #tool(tool: Tool): Defined {
    const { name, inputSchema, outputSchema, annotations } = tool;
    const access = this.#accessOf({ kind: "tool", name, annotations });
    const listed = this.#settings.portableSchemas
      ? {
          inputSchema: portableOf(inputSchema, "input"),
          outputSchema: outputSchema && portableOf(outputSchema, "output"),
        }
      : { inputSchema, outputSchema };
    const definition = { ...labelsOf(tool), ...listed, annotations, ...access };
    const listedName = this.#settings.prefix + name.replace(/[^\w.-]/g, "_");
    return defineRelayedTool(listedName, definition, (args, ctx) => {
      const request = { method: "tools/call", params: { name, arguments: args }, tool: { name, inputSchema } } as const;
      return this.#forwarder.run(ctx, request) as Promise<ToolResult>;
    });
  }

  #prompt(prompt: Prompt): Defined {
    const { name, arguments: args = [] } = prompt;
    const names = args.map((each) => each.name);
    const properties = args.map(({ name, required: _required, ...labels }) => [name, { ...labels, type: "string" }]);
    const required = args.filter((each) => each.required).map((each) => each.name);
    const definition = {
      ...labelsOf(prompt),
      input: { type: "object", properties: Object.fromEntries(properties), required } as Json,
      complete: this.#completers({ type: "ref/prompt", name }, names),
      ...this.#accessOf({ kind: "prompt", name }),
    };
    return definePrompt(this.#settings.prefix + name, definition, (given, ctx) => {
      const request = { method: "prompts/get", params: { name, arguments: given } } as const;
      return this.#forwarder.run(ctx, request) as Promise<PromptResult>;
    });
  }

  #resource(resource: Resource): Defined {
    const { uri, name, mimeType, size, annotations } = resource;
    const access = this.#accessOf({ kind: "resource", name: uri });
    const definition = { ...labelsOf(resource), name, mimeType, size, annotations, ...access };
    return defineResource(uri, definition, (_variables, ctx) => this.#read(ctx));
  }

  #template(template: ResourceTemplateType, overlaps: Overlaps): Defined {
    const { uriTemplate, name, mimeType, annotations } = template;
    const complete = this.#completers({ type: "ref/resource", uri: uriTemplate }, variablesOf(uriTemplate));
    const access = this.#accessOf({ kind: "resource", name: uriTemplate });
    const definition = { ...labelsOf(template), name, mimeType, annotations, complete, ...access };
    return defineResource(uriTemplate, definition, (_variables, ctx) => {
      // A template must not bypass the filter or the scopes of another resource that the URI also matches.
      const overlapping = overlaps.overlapping(uriTemplate, String(ctx.params.uri));
      return overlapping.every((name) => this.#allows({ kind: "resource", name }, ctx)) ? this.#read(ctx) : undefined;
    });
  }

  async #read(ctx: Context): Promise<ReadResult | undefined> {
    try {
      return (await this.#forwarder.run(ctx, {
        method: "resources/read",
        params: { uri: ctx.params.uri },
      })) as ReadResult;
    } catch (error) {
      // Each era has its own code for a missing resource. Returning nothing gives the caller the code of the caller's
      // era.
      const { code, data } = error as { code?: number; data?: Json };
      if (code === HANDSHAKE_NOT_FOUND || (code === ErrorCode.InvalidParams && data?.uri)) return undefined;
      throw error;
    }
  }

  #completers(ref: CompleteRequest["params"]["ref"], names: readonly string[]): Record<string, Completer> {
    const completerOf =
      (name: string): Completer =>
      (value, others, ctx) =>
        this.#forwarder.complete(ctx, { ref, argument: { name, value }, context: { arguments: others } });
    return Object.fromEntries(names.map((name) => [name, completerOf(name)]));
  }

  #allows(item: UpstreamItem, ctx: Context): boolean {
    const { scopes = [], visible } = this.#accessOf(item);
    return (!visible || Boolean(visible(ctx))) && scopes.every((scope) => ctx.auth?.scopes.includes(scope));
  }

  #accessOf(item: UpstreamItem): Access {
    const { filter, scopes } = this.#settings;
    return {
      scopes: typeof scopes === "function" ? scopes(item) : scopes,
      visible: filter && ((ctx) => filter(item, ctx)),
    };
  }
}

function labelsOf({ title, description, icons, _meta }: Tool | Prompt | Resource | ResourceTemplateType) {
  return { title, description, icons, _meta };
}

/** A schema that cannot be rewritten is listed as it is, so that the other tools are still listed. */
function portableOf(schema: Json, side: "input" | "output"): Json {
  try {
    return portableSchema(schema, side);
  } catch {
    return schema;
  }
}

/**
 * Treats "Method not found" as an empty result. Many servers have resources or templates, and no method for the other.
 */
export function orElse<T>(empty: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof ProtocolError && error.code === ErrorCode.MethodNotFound) return empty;
    throw error;
  };
}
