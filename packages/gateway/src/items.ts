import {
  type Completer,
  type Context,
  type Defined,
  definePrompt,
  defineResource,
  ErrorCode,
  type ListKind,
  type PromptResult,
  type ReadResult,
  type RequestContext,
} from "@tripod-mcp/core";
import { boundValues, HiddenArguments } from "@tripod-mcp/core/shaping";
import * as z from "zod";
import { accessOf, allows } from "./access.ts";
import type { Target } from "./call.ts";
import { type completionShape, promptShape, resourceShape, templateShape, toolShape } from "./entries.ts";
import { digestOf, type Json, withoutNulls } from "./json.ts";
import type { Settings } from "./options.ts";
import { Overlaps, queryOf, spellingsOf, variablesOf } from "./overlaps.ts";
import { keyOf, type RawList } from "./pages.ts";
import { importTool, listedNameOf, withValidCharacters } from "./tools.ts";

/** The handlers of an upstream's items forward their requests through this. */
export interface Forwarder {
  run(ctx: Context, target: Target): Promise<Json>;
  complete(ctx: RequestContext, params: Json): Promise<z.output<typeof completionShape>>;
  warn(problem: string): void;
}

/** One of an upstream's lists, as definitions. */
export interface Listing {
  readonly raw: RawList;
  /** The array is frozen, so that core files it once and not for each read. */
  readonly items: readonly Defined[];
  /** The items by their listed name, URI or template. */
  readonly byName: ReadonlyMap<string, Defined>;
  readonly overlaps: Overlaps;
}

const HANDSHAKE_NOT_FOUND = -32002;

/** Turns an upstream's lists into definitions. An entry that cannot be used is left out and logged, and the others serve. */
export class Items {
  readonly #settings: Settings;
  readonly #forwarder: Forwarder;
  /** Most lists equal the one before, whoever asked, and then share its definitions and what core has compiled for them. */
  readonly #latest = new Map<ListKind, { digest: string; listing: Listing }>();

  constructor(settings: Settings, forwarder: Forwarder) {
    this.#settings = settings;
    this.#forwarder = forwarder;
  }

  listingOf(kind: ListKind, raw: RawList): Listing {
    const digest = digestOf(JSON.stringify([raw.entries, raw.gap?.lastWhole]));
    const latest = this.#latest.get(kind);
    if (latest?.digest === digest) return latest.listing;
    const textsOf = (field: string): string[] =>
      raw.entries.map((entry) => entry[field]).filter((text) => typeof text === "string");
    const overlaps = new Overlaps(textsOf("uri"), textsOf("uriTemplate"));
    const hiddenNames = new Set<string>();
    const define = {
      tools: this.#toolDefiner(textsOf("name"), hiddenNames),
      prompts: (entry: Json) => this.#prompt(entry),
      resources: (entry: Json) =>
        entry.uriTemplate ? this.#template(entry, overlaps, raw) : this.#resource(entry, overlaps),
    }[kind];
    const byName = new Map<string, Defined>();
    for (const entry of raw.entries) {
      try {
        const defined = define(entry);
        if (byName.has(defined.name)) throw new Error(`an earlier one is listed as ${JSON.stringify(defined.name)}`);
        byName.set(defined.name, defined);
      } catch (error) {
        const reason =
          error instanceof z.ZodError ? z.prettifyError(error).replace(/\s+/g, " ") : Object(error).message;
        const key = String(JSON.stringify(keyOf(kind, entry))).slice(0, 200);
        this.#forwarder.warn(`lists ${key} among its ${kind}, which was left out: ${reason}`);
      }
    }
    if (kind === "tools" && !raw.gap) this.#warnOfUnusedNames(textsOf("name"), byName, hiddenNames);
    const listing = { raw, items: Object.freeze([...byName.values()]), byName, overlaps };
    this.#latest.set(kind, { digest, listing });
    return listing;
  }

  /** Defines a resource that the upstream has named, and does not list. */
  unlisted(uri: string): Defined | undefined {
    // Core would take a URI with braces for a template.
    if (/[{}]/.test(uri)) return undefined;
    const isAllowed = (ctx: Context): boolean =>
      spellingsOf(uri).every((name) => allows(this.#settings, { kind: "resource", name }, ctx));
    const definition = { name: uri, ...accessOf(this.#settings, { kind: "resource", name: uri }) };
    return defineResource(uri, definition, (_variables, ctx) => (isAllowed(ctx) ? this.#read(ctx) : undefined));
  }

  /**
   * A URI cannot be rewritten. So in every template that it fits, a bound variable must already have the caller's value.
   * Its query must not give a hidden name any other value, since servers differ in which of two they take.
   */
  async fitsBindings(overlaps: Overlaps, uri: string, ctx: RequestContext): Promise<boolean> {
    for (const variables of this.#settings.bind || this.#settings.omit ? overlaps.variablesIn(uri) : []) {
      const hidden = this.#hideVariables(Object.keys(variables));
      const bound = await this.#withBound(hidden, {}, ctx);
      const others = queryOf(uri).filter(([name, value]) => bound[name] !== value);
      if (!accepts(hidden, Object.fromEntries(others))) return false;
      if (Object.entries(bound).some(([name, value]) => variables[name] !== value)) return false;
    }
    return true;
  }

  #toolDefiner(names: readonly string[], hiddenNames: Set<string>): (entry: Json) => Defined {
    const counts = new Map<string, number>();
    for (const name of Array.from(new Set(names), withValidCharacters)) counts.set(name, (counts.get(name) ?? 0) + 1);
    return (entry) => {
      const tool = toolShape.parse(entry);
      const listedName = listedNameOf(
        tool.name,
        this.#settings.prefix,
        counts.get(withValidCharacters(tool.name)) !== 1,
      );
      const imported = importTool(this.#settings, tool, listedName, this.#forwarder.run);
      for (const name of imported.hiddenNames) hiddenNames.add(name);
      return imported.defined;
    };
  }

  #warnOfUnusedNames(
    names: readonly string[],
    listed: ReadonlyMap<string, Defined>,
    hidden: ReadonlySet<string>,
  ): void {
    const { bind = {}, omit = [], customize = {}, prefix } = this.#settings;
    const entries = typeof customize === "function" ? [] : Object.entries(customize);
    const spellings = names.flatMap((name) => [
      name,
      listedNameOf(name, prefix, false),
      listedNameOf(name, prefix, true),
    ]);
    const known = new Set(spellings.flatMap((name) => [name, prefix + name]));
    for (const [name] of entries)
      if (!known.has(name) && !listed.has(name))
        this.#forwarder.warn(`has no tool ${JSON.stringify(name)}, which customize names`);
    for (const name of [...Object.keys(bind), ...omit, ...entries.flatMap(([, custom]) => custom.omit ?? [])])
      if (!hidden.has(name))
        this.#forwarder.warn(`has no tool with an argument ${JSON.stringify(name)}, which bind or omit names`);
  }

  #prompt(entry: Json): Defined {
    const { name, arguments: listed, ...labels } = promptShape.parse(entry);
    const args = listed ?? [];
    const properties = args.map(({ name, title, description }) => [
      name,
      withoutNulls({ title, description, type: "string" }),
    ]);
    const required = args.filter((each) => each.required).map((each) => each.name);
    const hidden = this.#hide({ type: "object", properties: Object.fromEntries(properties), required });
    const definition = {
      ...labels,
      input: hidden.schema,
      complete: this.#completers({ type: "ref/prompt", name }, hidden),
      ...accessOf(this.#settings, { kind: "prompt", name }),
    };
    return definePrompt(this.#settings.prefix + name, definition, async (given, ctx) => {
      const params = { name, arguments: await this.#withBound(hidden, given, ctx) };
      return (await this.#forwarder.run(ctx, { method: "prompts/get", params })) as unknown as PromptResult;
    });
  }

  #resource(entry: Json, overlaps: Overlaps): Defined {
    const { uri, name = uri, ...labels } = resourceShape.parse(entry);
    const definition = { ...labels, name, ...accessOf(this.#settings, { kind: "resource", name: uri }) };
    return defineResource(uri, definition, async (_variables, ctx) =>
      (await this.fitsBindings(overlaps, uri, ctx)) ? this.#read(ctx) : undefined,
    );
  }

  #template(entry: Json, overlaps: Overlaps, { gap }: RawList): Defined {
    const { uriTemplate, name = uriTemplate, ...labels } = templateShape.parse(entry);
    const hidden = this.#hideVariables(variablesOf(uriTemplate));
    const complete = this.#completers({ type: "ref/resource", uri: uriTemplate }, hidden);
    const definition = {
      ...labels,
      name,
      complete,
      ...accessOf(this.#settings, { kind: "resource", name: uriTemplate }),
    };
    return defineResource(uriTemplate, definition, async (_variables, ctx) => {
      const uri = String(ctx.params.uri);
      // A template must not bypass the access of another resource that the URI matches, or of one on a page that is missing.
      const others = [...overlaps.overlapping(uriTemplate, uri), ...(gap ? spellingsOf(uri) : [])];
      if (!others.every((other) => allows(this.#settings, { kind: "resource", name: other }, ctx))) return undefined;
      return (await this.fitsBindings(overlaps, uri, ctx)) ? this.#read(ctx) : undefined;
    });
  }

  async #read(ctx: Context): Promise<ReadResult | undefined> {
    try {
      const params = { uri: ctx.params.uri };
      return (await this.#forwarder.run(ctx, { method: "resources/read", params })) as unknown as ReadResult;
    } catch (error) {
      // Each era has its own code for a missing resource. Returning nothing gives the caller the code of the caller's
      // era.
      const { code, data } = error as { code?: number; data?: Json };
      if (code === HANDSHAKE_NOT_FOUND || (code === ErrorCode.InvalidParams && data?.uri)) return undefined;
      throw error;
    }
  }

  #hideVariables(names: readonly string[]): HiddenArguments {
    return this.#hide({ type: "object", properties: Object.fromEntries(names.map((name) => [name, {}])) });
  }

  #hide(schema: Json): HiddenArguments {
    const { omit = [], bind = {} } = this.#settings;
    return new HiddenArguments(schema, [...omit, ...Object.keys(bind)]);
  }

  /** Adds the bound values to the arguments of a prompt or the variables of a template, which are all text. */
  async #withBound(hidden: HiddenArguments, given: unknown, ctx: RequestContext): Promise<Json> {
    const values = await boundValues(this.#settings.bind ?? {}, hidden.matched, ctx as Context);
    return hidden.apply(given, new Map(Array.from(values, ([name, value]) => [name, String(value)]))) as Json;
  }

  #completers(ref: Json, hidden: HiddenArguments): Record<string, Completer> {
    const names = Object.keys(hidden.schema.properties as Json);
    const completerOf =
      (name: string): Completer =>
      async (value, others, ctx) => {
        const offered = Object.fromEntries(Object.entries(others).filter(([other]) => names.includes(other)));
        const context = { arguments: await this.#withBound(hidden, offered, ctx) };
        return this.#forwarder.complete(ctx, { ref, argument: { name, value }, context });
      };
    return Object.fromEntries(names.map((name) => [name, completerOf(name)]));
  }
}

/** Whether the arguments are free of every spelling of a hidden name. */
function accepts(hidden: HiddenArguments, given: Json): boolean {
  try {
    hidden.apply(given, new Map());
    return true;
  } catch {
    return false;
  }
}
