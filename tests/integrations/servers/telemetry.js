import process from "node:process";
import { setImmediate } from "node:timers/promises";
import { context, metrics, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import {
  AggregationTemporality,
  InMemoryMetricExporter,
  MeterProvider,
  PeriodicExportingMetricReader,
} from "@opentelemetry/sdk-metrics";
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-base";
import { createScenarioServer } from "@tripod-mcp/client-tests/scenario-server";
import { defineTool, serve, serveStdio } from "@tripod-mcp/harness/adapter";

const spans = new InMemorySpanExporter();
const measures = new InMemoryMetricExporter(AggregationTemporality.DELTA);
const reader = new PeriodicExportingMetricReader({ exporter: measures, exportIntervalMillis: 3_600_000 });
context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
trace.setGlobalTracerProvider(new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(spans)] }));
metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));

const server = createScenarioServer({ ...JSON.parse(process.env.SERVER_OPTIONS ?? "{}"), onError() {} });

server.tool("query", { description: "Make a span, and another once confirmed" }, async (_args, ctx) => {
  await setImmediate();
  trace.getTracer("app").startSpan("SELECT").end();
  if (await ctx.confirm("Go on?")) trace.getTracer("app").startSpan("UPDATE").end();
  return "Done";
});
server.provide({
  tools: { list: () => [], get: (name) => (name.startsWith("own_") ? defineTool(name, {}, () => "Done") : undefined) },
});
server.extend({ id: "com.example/search", methods: { "example/search": { handler: () => ({}) } } });
server.extend({
  id: "com.example/redaction",
  redactArguments: (args, tool) => ("pin" in args ? { ...args, pin: `hidden from ${tool?.name}` } : undefined),
});
server.prompt("greet", { description: "Say hello" }, () => "Hello");
server.prompt("crash", { description: "Throw" }, () => {
  throw new Error("The password is hunter2");
});

server.tool("export", { description: "Hand over what was recorded since the last export" }, async () => {
  await reader.forceFlush();
  // An export's own span may hold its result, and each export would then hold all those before it.
  const others = spans.getFinishedSpans().filter(({ attributes }) => attributes["gen_ai.tool.name"] !== "export");
  const recorded = {
    spans: others.map((span) => {
      const { name, kind, attributes, status, events, parentSpanContext } = span;
      const { traceId, spanId } = span.spanContext();
      return { name, kind, attributes, status, events, traceId, spanId, parentId: parentSpanContext?.spanId };
    }),
    metrics: measures.getMetrics().flatMap(({ scopeMetrics }) => scopeMetrics.flatMap((scope) => scope.metrics)),
  };
  spans.reset();
  measures.reset();
  return JSON.stringify(recorded);
});

if (process.argv.includes("--stdio")) await serveStdio(server);
else console.log((await serve(server, { port: 0 })).url);
