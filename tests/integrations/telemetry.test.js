import { SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { ERAS, PINNED_CLIENT } from "@tripod-mcp/client-tests/connect";
import { agreeTo, SCENARIOS } from "@tripod-mcp/client-tests/scenarios";
import { ownConnection, useConnection, useTarget } from "@tripod-mcp/client-tests/targets";
import { RUNTIMES } from "@tripod-mcp/harness";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const SERVER = new URL("servers/telemetry.js", import.meta.url);
const BUCKETS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];
const TRACE_ID = "5b8aa5a2d2c872e8321cf37308d69df2";
const PARENT_ID = "051581bf3cb55c13";
const DIVISION = { dividend: 1234567, divisor: 2 };
const UNSET = { code: SpanStatusCode.UNSET };

const withTelemetry = (telemetry) => ({ SERVER_OPTIONS: JSON.stringify({ telemetry }) });
const isOfExport = ({ attributes }) => attributes["gen_ai.tool.name"] === "export";

/** The spans and metrics of some work, whether it succeeds or not. */
async function record(connection, work) {
  await connection.call("export");
  const outcome = await work().catch((error) => error);
  const { spans, metrics } = JSON.parse(await connection.text("export"));
  return { outcome, metrics, spans };
}

async function spanOf(connection, work) {
  const { spans } = await record(connection, work);
  expect(spans).toHaveLength(1);
  return spans[0];
}

describe.each(RUNTIMES)("%s", (runtime) => {
  const byDefault = useTarget(runtime, "http", SERVER);
  const recording = useTarget(runtime, "http", SERVER, withTelemetry({ recordArguments: true, recordResults: true }));
  const off = useTarget(runtime, "http", SERVER, withTelemetry(false));

  describe.each(ERAS)("the $name client", (kind) => {
    const shared = useConnection(kind, byDefault);
    const spanOfRequest = (method, params) => spanOf(shared.current, () => shared.current.client[method](params));
    const divide = (args, _meta) => spanOfRequest("callTool", { name: "divide", arguments: args, _meta });
    const common = {
      "mcp.method.name": "tools/call",
      "mcp.protocol.version": kind.version,
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "divide",
      "network.transport": "tcp",
      "network.protocol.name": "http",
    };

    test("a tool call is a server span, without its arguments or result", async () => {
      const span = await divide(DIVISION);
      expect(span).toMatchObject({ name: "tools/call divide", kind: SpanKind.SERVER, status: UNSET, events: [] });
      expect(span.parentId).toBeUndefined();
      expect(span.attributes).toEqual({
        ...common,
        "jsonrpc.request.id": expect.stringMatching(/^\d+$/),
        "client.address": "127.0.0.1",
        "mcp.session.id": shared.current.transport.sessionId,
      });
    });

    test("a prompt is named in its span's name, and a resource in an attribute alone", async () => {
      const prompt = await spanOfRequest("getPrompt", { name: "greet" });
      expect(prompt).toMatchObject({ name: "prompts/get greet", attributes: { "gen_ai.prompt.name": "greet" } });
      expect(prompt.attributes).not.toHaveProperty(["gen_ai.operation.name"]);
      const uri = "scenario://topics/1";
      const resource = await spanOfRequest("readResource", { uri });
      expect(resource).toMatchObject({ name: "resources/read", attributes: { "mcp.resource.uri": uri } });
    });

    test("a tool's error is a tool_error", async () => {
      const { status, attributes } = await divide({ dividend: 1, divisor: 0 });
      expect([status.code, attributes["error.type"]]).toEqual([SpanStatusCode.ERROR, "tool_error"]);
    });

    test("an exception is an error with the code and message that the client got", async () => {
      const { outcome, spans } = await record(shared.current, () => shared.current.client.getPrompt({ name: "crash" }));
      expect(spans).toMatchObject([
        {
          status: { code: SpanStatusCode.ERROR, message: outcome.message },
          attributes: { "error.type": "-32603", "rpc.response.status_code": "-32603" },
        },
      ]);
      expect(JSON.stringify(spans)).not.toContain("hunter2");
    });

    test("a caller's mistake has its code, but is no error of the server's and makes no new name", async () => {
      const { name, status, attributes } = await spanOfRequest("getPrompt", { name: "made-up" });
      expect([name, status, attributes["rpc.response.status_code"]]).toEqual(["prompts/get", UNSET, "-32602"]);
      expect(attributes).not.toHaveProperty(["error.type"]);
    });

    test("a span continues the traceparent in _meta, unless that is malformed", async () => {
      const traceparent = `00-${TRACE_ID}-${PARENT_ID}-01`;
      expect(await divide(DIVISION, { traceparent })).toMatchObject({ traceId: TRACE_ID, parentId: PARENT_ID });
      const fresh = await divide(DIVISION, { traceparent: `00-${TRACE_ID}-${"0".repeat(16)}-01` });
      expect([fresh.traceId === TRACE_ID, fresh.parentId]).toEqual([false, undefined]);
    });

    test("a handler's spans are children of its request's, in every round", async () => {
      const connection = shared.current;
      connection.answer = agreeTo;
      const { spans } = await record(connection, () => connection.call("query"));
      const requests = spans.filter(({ name }) => name === "tools/call query").map(({ spanId }) => spanId);
      const children = spans.filter(({ kind }) => kind === SpanKind.INTERNAL);
      // A modern client makes a request for each round.
      expect(requests).toHaveLength(connection.isModern ? 2 : 1);
      expect(children.map(({ name, parentId }) => [name, parentId])).toEqual([
        ["SELECT", requests[0]],
        ["SELECT", requests.at(-1)],
        ["UPDATE", requests.at(-1)],
      ]);
    });

    test("a cancelled call's span ends, and not as a success", async () => {
      const connection = await ownConnection(kind, byDefault);
      const { outcome, spans } = await record(connection, () => SCENARIOS.cancel(connection));
      expect(outcome).toBeUndefined();
      expect(spans.filter(({ name }) => name === "tools/call wait")).toMatchObject([
        { status: { code: SpanStatusCode.ERROR }, attributes: { "error.type": "cancelled" } },
      ]);
    });

    test("refusals are counted by rung, repeats too", async () => {
      const { metrics } = await record(shared.current, async () => {
        for (const path of ["/a", "/b"]) await (await fetch(new URL(path, byDefault.url))).text();
        await shared.current.call("missing");
      });
      const { dataPoints } = metrics.find(({ descriptor }) => descriptor.name === "tripod.server.refusals");
      const counts = dataPoints.map(({ attributes, value }) => [attributes["tripod.rung"], value]);
      expect(Object.fromEntries(counts)).toEqual({ path: 2, params: 1 });
    });

    test("durations go to a histogram in seconds, by outcome", async () => {
      const { metrics } = await record(shared.current, async () => {
        for (const divisor of [1, 2, 0]) await shared.current.call("divide", { dividend: 1, divisor });
      });
      expect(metrics).toMatchObject([{ descriptor: { name: "mcp.server.operation.duration", unit: "s" } }]);
      const points = metrics[0].dataPoints.filter(({ attributes }) => attributes["gen_ai.tool.name"] === "divide");
      expect(points.map(({ attributes, value }) => [attributes, value.count])).toEqual([
        [common, 2],
        [{ ...common, "error.type": "tool_error" }, 1],
      ]);
      expect(points[0].value.buckets.boundaries).toEqual(BUCKETS);
      expect(points[0].value.sum).toBeGreaterThan(0);
    });

    test("a provided tool's name goes on its span, and on no metric", async () => {
      const { spans, metrics } = await record(shared.current, () => shared.current.call("own_1"));
      expect(spans).toMatchObject([{ name: "tools/call own_1", attributes: { "gen_ai.tool.name": "own_1" } }]);
      const points = metrics.flatMap(({ dataPoints }) => dataPoints).filter((point) => !isOfExport(point));
      expect(points.map(({ attributes }) => attributes)).toEqual([{ ...common, "gen_ai.tool.name": undefined }]);
    });

    test("an extension's method is a span under its own name", async () => {
      const search = () => shared.current.client.request({ method: "example/search", params: {} }, z.object({}));
      expect(await spanOf(shared.current, search)).toMatchObject({ name: "example/search", status: UNSET });
    });

    test("arguments and results are recorded when asked for, but no failed result", async () => {
      const connection = await ownConnection(kind, recording);
      const { attributes } = await spanOf(connection, () => connection.call("divide", DIVISION));
      expect(JSON.parse(attributes["gen_ai.tool.call.arguments"])).toEqual(DIVISION);
      expect(JSON.parse(attributes["gen_ai.tool.call.result"])).toEqual({ quotient: 617283.5 });
      const failed = await spanOf(connection, () => connection.call("divide", { dividend: 1, divisor: 0 }));
      expect(failed.attributes).not.toHaveProperty(["gen_ai.tool.call.result"]);
      const redacted = await spanOf(connection, () => connection.call("divide", { ...DIVISION, pin: "1234" }));
      expect(JSON.parse(redacted.attributes["gen_ai.tool.call.arguments"]).pin).toBe("hidden from divide");
    });

    test("with telemetry off, only the application's own spans are left", async () => {
      const connection = await ownConnection(kind, off);
      const { spans, metrics } = await record(connection, () => connection.call("query"));
      expect(spans.map(({ name, parentId }) => [name, parentId])).toEqual([
        ["SELECT", undefined],
        ["SELECT", undefined],
      ]);
      expect(metrics).toEqual([]);
    });
  });

  test("over stdio the transport is a pipe", async () => {
    const connection = await ownConnection(PINNED_CLIENT, useTarget(runtime, "stdio", SERVER));
    const { attributes } = await spanOf(connection, () => connection.call("divide", DIVISION));
    expect(attributes["network.transport"]).toBe("pipe");
    expect(attributes).not.toHaveProperty(["network.protocol.name"]);
  });
});
