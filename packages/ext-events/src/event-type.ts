import { type CompiledSchema, compileSchema, type Schema } from "@tripod-mcp/core";
import { checkUsage } from "@tripod-mcp/core/toolkit";
import { digestOf } from "./digest.ts";
import type { Event, SizedEvent } from "./event.ts";
import { definitionShape } from "./options.ts";
import { type Outline, outlineOf } from "./outline.ts";
import type { DeliveryMode, EventDefinition, SourcedDefinition } from "./types.ts";

export type Definition = EventDefinition & Partial<Pick<SourcedDefinition, "source">>;

/** Receivers may refuse a body over 256 KiB, and the body also holds the name and a cursor. */
const MAX_EVENT_BYTES = 248 * 1024;
const DEFAULT_POLL_MS = 5000;
const encoder = new TextEncoder();
const NO_INPUT = { type: "object", properties: {} };

/** A definition, checked and compiled. */
export class EventType {
  readonly name: string;
  /** Names the type in error messages. */
  readonly label: string;
  readonly definition: Definition;
  readonly modes: readonly DeliveryMode[];
  readonly pollMs: number;
  readonly input: CompiledSchema;
  readonly payload: CompiledSchema;
  readonly outline: Outline;
  #digest: Promise<string> | undefined;
  /** Subscribers share the events of a page, so each is stripped to the current payload only once. */
  readonly #refitted = new WeakMap<Event, Promise<Event | undefined>>();

  constructor(name: string, definition: Definition, hasWebhooks: boolean) {
    if (typeof name !== "string" || name === "")
      throw new TypeError('define takes a name first, such as "issue.opened"');
    this.name = name;
    this.label = `The event ${JSON.stringify(name)}`;
    this.definition = checkUsage(definitionShape, definition, this.label) as Definition;
    const offered: DeliveryMode[] = hasWebhooks ? ["poll", "push", "webhook"] : ["poll", "push"];
    this.modes = [...new Set(definition.delivery ?? offered)];
    if (this.modes.includes("webhook") && !hasWebhooks)
      throw new TypeError(`${this.label}: webhooks are off. Switch them on with events({ webhooks: true })`);
    this.pollMs = definition.pollMs ?? DEFAULT_POLL_MS;
    this.input = this.#compile("input", definition.input ?? NO_INPUT, "input");
    this.payload = this.#compile("payload", definition.payload, "output");
    if (this.payload.json.type !== "object")
      throw new TypeError(`${this.label}, payload: it must describe an object, such as z.object({ id: z.string() })`);
    if (definition.input !== undefined && definition.match === undefined && definition.source === undefined)
      throw new TypeError(
        `${this.label} has input and no match, so every subscriber would get every event, whatever its arguments. Add a match, such as (args, data) => args.id === data.id, or match: () => true if that is meant`,
      );
    this.outline = outlineOf(this.payload.json);
  }

  /** Validates and strips an event's data, and copies it, so that the author's later changes do not reach it. */
  async prepare(event: Event): Promise<SizedEvent> {
    const parsing = this.payload.parse(event.data);
    const { value, problem } = "then" in parsing ? await parsing : parsing;
    if (problem !== undefined) throw new TypeError(`${this.label} does not fit its payload: ${problem}`);
    const text = JSON.stringify({ ...event, data: value });
    const bytes = encoder.encode(text).length;
    if (bytes > MAX_EVENT_BYTES)
      throw new RangeError(
        `${this.label} has ${bytes} bytes, and may have ${MAX_EVENT_BYTES}. Send an id, and let a tool give the rest`,
      );
    return { event: { ...JSON.parse(text), schema: await this.#schemaDigest() }, bytes };
  }

  /** Strips a stored event to the current payload schema, if it was emitted under another. Returns undefined if it cannot fit. */
  async refit(event: Event): Promise<Event | undefined> {
    if (event.schema === (await this.#schemaDigest())) return event;
    const refitting = this.#refitted.get(event) ?? this.#refit(event);
    this.#refitted.set(event, refitting);
    return refitting;
  }

  /** The listed JSON Schema is used, since the author's own schema may transform the data, and must not do so twice. */
  async #refit(event: Event): Promise<Event | undefined> {
    const { value, problem } = await compileSchema(this.payload.json, "output").parse(structuredClone(event.data));
    return problem === undefined ? { ...event, data: value } : undefined;
  }

  #schemaDigest(): Promise<string> {
    this.#digest ??= digestOf(this.payload.json).then((digest) => digest.slice(0, 12));
    return this.#digest;
  }

  #compile(field: string, schema: Schema, side: "input" | "output"): CompiledSchema {
    try {
      return compileSchema(schema, side);
    } catch (cause) {
      throw new TypeError(`${this.label}, ${field}: ${(cause as Error).message}`, { cause });
    }
  }
}
