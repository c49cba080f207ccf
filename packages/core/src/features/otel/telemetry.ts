import type * as Otel from "@opentelemetry/api";
import { redactArguments } from "../../dispatch/auditor.ts";
import type { Call, Outcome } from "../../dispatch/call.ts";
import type { Tracer } from "../../dispatch/tracer.ts";
import { metaOf } from "../../protocol/envelope.ts";
import { asResult, isToolError } from "../../protocol/method-result.ts";
import { type Check, ErrorCode } from "../../protocol/rejections.ts";
import type { Registry } from "../../registry/registry.ts";
import type { Hooks } from "../../util/hooks.ts";
import { isObject } from "../../util/json.ts";

export interface TelemetryOptions {
  recordArguments?: boolean;
  recordResults?: boolean;
}

const REGISTERED = Symbol.for("opentelemetry.js.api.1");
const SCOPE = "@tripod-mcp/core";
const BUCKETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];
const TRACEPARENT = /^(?!ff)[\da-f]{2}-([\da-f]{32})-([\da-f]{16})-([\da-f]{2})/;
const TRACE_FIELDS = ["traceparent", "tracestate", "baggage"];
const CALLER_FAULTS: readonly number[] = [
  ErrorCode.ParseError,
  ErrorCode.InvalidRequest,
  ErrorCode.MethodNotFound,
  ErrorCode.InvalidParams,
  ErrorCode.ResourceNotFound,
];

/** Loads the tracer if OpenTelemetry is in use. Otherwise nothing is loaded, and nothing runs on a request. */
export async function loadTelemetry(
  telemetry: boolean | TelemetryOptions | undefined,
  registry: Registry,
  hooks: Hooks,
): Promise<Telemetry | undefined> {
  if (!(telemetry ?? REGISTERED in globalThis)) return undefined;
  try {
    return new OtelTelemetry(await import("@opentelemetry/api"), isObject(telemetry) ? telemetry : {}, registry, hooks);
  } catch (cause) {
    if (telemetry === undefined) return undefined;
    throw new Error("The telemetry option needs the package @opentelemetry/api. Install it", { cause });
  }
}

/** The tracer's public type. It is an interface, so that core's declarations name no type of the optional peer. */
export interface Telemetry extends Tracer {
  readonly countRefusal: (check: Check, transport: string) => void;
}

interface Instruments {
  readonly duration: Otel.Histogram;
  readonly refusals: Otel.Counter;
}

/** Records a span and a duration for each request, by the semantic conventions for MCP. */
class OtelTelemetry implements Telemetry {
  readonly #api: typeof Otel;
  readonly #options: TelemetryOptions;
  readonly #registry: Registry;
  readonly #hooks: Hooks;
  readonly #tracer: Otel.Tracer;
  readonly #byProvider = new WeakMap<Otel.MeterProvider, Instruments>();

  constructor(api: typeof Otel, options: TelemetryOptions, registry: Registry, hooks: Hooks) {
    this.#hooks = hooks;
    this.#registry = registry;
    this.#api = api;
    this.#options = options;
    this.#tracer = api.trace.getTracer(SCOPE);
  }

  traceCall(call: Call, isKnownMethod: boolean, work: () => void): void {
    const { context, trace, SpanKind, SpanStatusCode } = this.#api;
    const startedAt = performance.now();
    const method = isKnownMethod ? call.method : "_OTHER";
    const target = targetOf(call, this.#registry);
    const ambient = trace.getSpanContext(context.active());
    const parent = this.#parentOf(metaOf(call.params));
    const links = ambient && ambient !== trace.getSpanContext(parent) ? [{ context: ambient }] : [];
    const attributes = this.#spanAttributes(call, commonAttributes(call, method, target));
    const span = this.#tracer.startSpan(
      target ? `${method} ${target}` : method,
      { kind: SpanKind.SERVER, attributes, links },
      parent,
    );
    call.onEnd((outcome) => {
      const ending = endingAttributes(call, outcome);
      if (ending) span.setAttributes(ending);
      // A provider can have any number of names, so those go on the span and never on the metric.
      if (!target && call.itemName)
        span.updateName(`${method} ${call.itemName}`).setAttributes(commonAttributes(call, method, call.itemName));
      if (ending?.["error.type"]) {
        span.setStatus({
          code: SpanStatusCode.ERROR,
          message: typeof outcome === "object" ? outcome.message : call.abortReason,
        });
      } else if (this.#options.recordResults && call.method === "tools/call" && call.result) {
        const { content, structuredContent } = asResult(call.result);
        span.setAttribute("gen_ai.tool.call.result", JSON.stringify(structuredContent ?? content));
      }
      span.end();
      const labels = Object.assign(commonAttributes(call, method, target), ending);
      this.#instruments().duration.record((performance.now() - startedAt) / 1000, labels);
    });
    context.with(trace.setSpan(parent, span), work);
  }

  readonly countRefusal = (check: Check, transport: string): void => {
    this.#instruments().refusals.add(1, withNetwork({ "tripod.rung": check }, transport));
  };

  activeTrace(): Record<string, string> {
    const { context, propagation, trace } = this.#api;
    const carrier: Record<string, string> = {};
    propagation.inject(context.active(), carrier);
    const span = trace.getSpanContext(context.active());
    if (span) carrier.traceparent = `00-${span.traceId}-${span.spanId}-0${span.traceFlags & 1}`;
    return carrier;
  }

  async traceTask(
    call: Call,
    taskId: string,
    from: Record<string, string> | undefined,
    work: () => Promise<string>,
  ): Promise<string> {
    const { context, trace, ROOT_CONTEXT, SpanKind, SpanStatusCode } = this.#api;
    const tool = String(call.params.name);
    const parent = this.#parentOf(from, ROOT_CONTEXT);
    const attributes = { "gen_ai.tool.name": tool, "tripod.task.id": taskId };
    const span = this.#tracer.startSpan(`task ${tool}`, { kind: SpanKind.CONSUMER, attributes }, parent);
    const status = await context.with(trace.setSpan(parent, span), work);
    if (status === "failed") span.setStatus({ code: SpanStatusCode.ERROR });
    span.setAttribute("tripod.task.status", status).end();
    return status;
  }

  /** Gives the current meter provider's instruments. The API has no proxy for a provider that is registered later. */
  #instruments(): Instruments {
    const provider = this.#api.metrics.getMeterProvider();
    const known = this.#byProvider.get(provider);
    if (known) return known;
    const meter = provider.getMeter(SCOPE);
    const instruments = {
      duration: meter.createHistogram("mcp.server.operation.duration", {
        unit: "s",
        description: "The time from receiving an MCP request to sending its result",
        advice: { explicitBucketBoundaries: BUCKETS },
      }),
      refusals: meter.createCounter("tripod.server.refusals", {
        unit: "{request}",
        description: "The requests that the server refused or stopped, by the rung that did it",
      }),
    };
    this.#byProvider.set(provider, instruments);
    return instruments;
  }

  #parentOf(meta: Record<string, unknown> = {}, base = this.#api.context.active()): Otel.Context {
    const { propagation, trace } = this.#api;
    const carrier: Record<string, string> = {};
    for (const field of TRACE_FIELDS) if (typeof meta[field] === "string") carrier[field] = meta[field];
    const extracted = propagation.extract(base, carrier);
    if (carrier.traceparent === undefined) return extracted;
    // MCP fixes the W3C format, whichever propagator is registered.
    const [, traceId, spanId, flags] = TRACEPARENT.exec(carrier.traceparent) ?? [];
    if (!traceId || !spanId || trace.getSpanContext(extracted)?.spanId === spanId) return extracted;
    const remote = { traceId, spanId, traceFlags: Number.parseInt(flags ?? "", 16), isRemote: true };
    return trace.isSpanContextValid(remote) ? trace.setSpanContext(extracted, remote) : extracted;
  }

  #spanAttributes(call: Call, attributes: Otel.Attributes): Otel.Attributes {
    const { id, method, params, client, ctx } = call;
    attributes["jsonrpc.request.id"] = String(id);
    attributes["client.address"] = ctx.remoteAddress;
    if (client.session) attributes["mcp.session.id"] = client.session.id;
    if (typeof params.uri === "string" && method.startsWith("resources/")) attributes["mcp.resource.uri"] = params.uri;
    if (this.#options.recordArguments && method === "tools/call") {
      const entry = typeof params.name === "string" ? this.#registry.tools.get(params.name) : undefined;
      const args = isObject(params.arguments) ? redactArguments(this.#hooks, call, params.arguments, entry) : {};
      attributes["gen_ai.tool.call.arguments"] = JSON.stringify(args);
    }
    return attributes;
  }
}

/**
 * Gives the tool or prompt that a call names, only if it is registered, so that callers cannot flood a metric with
 * labels.
 */
function targetOf({ method, params: { name } }: Call, registry: Registry): string | undefined {
  const catalog = method === "tools/call" ? registry.tools : method === "prompts/get" ? registry.prompts : undefined;
  return typeof name === "string" && catalog?.get(name) ? name : undefined;
}

function commonAttributes({ revision, sender }: Call, method: string, target: string | undefined): Otel.Attributes {
  const isTool = method === "tools/call";
  const attributes = withNetwork(
    { "mcp.method.name": method, "mcp.protocol.version": revision.version },
    sender.transport,
  );
  if (isTool) attributes["gen_ai.operation.name"] = "execute_tool";
  if (target) attributes[isTool ? "gen_ai.tool.name" : "gen_ai.prompt.name"] = target;
  return attributes;
}

/** Attributes are set one by one, since spreading them would cost more than the span does. */
function withNetwork(attributes: Otel.Attributes, transport: string): Otel.Attributes {
  attributes["network.transport"] = transport === "stdio" ? "pipe" : "tcp";
  if (transport !== "stdio") attributes["network.protocol.name"] = "http";
  return attributes;
}

function endingAttributes({ result, isListener }: Call, outcome: Outcome): Otel.Attributes | undefined {
  // Cancelling is how a client ends a stream that has no end of its own.
  if (outcome === undefined) return isListener ? undefined : { "error.type": "cancelled" };
  if (typeof outcome === "string") return isToolError(result) ? { "error.type": "tool_error" } : undefined;
  const code = String(outcome.code);
  return { "rpc.response.status_code": code, ...(!CALLER_FAULTS.includes(outcome.code) && { "error.type": code }) };
}
