import { afterEach, describe, expect, test, vi } from "vitest";
import { ProtocolError, ToolError, toFetchHandler } from "../dist/index.js";
import { clientOfTool, makeServer } from "./support.js";

const resource = "https://example.com/mcp";
const auth = { resource, verify: () => ({ subject: "a", scopes: [], audience: resource, expiresAt: Infinity }) };

afterEach(() => void vi.restoreAllMocks());

/** Has a handler throw, and gives what the client got. */
function provoke(thrown, server, token) {
  return clientOfTool({}, () => Promise.reject(thrown), { server, token })
    .call("run")
    .catch((error) => error);
}

async function reported(thrown, options, token) {
  const onError = vi.fn();
  await provoke(thrown, { ...options, onError }, token);
  return onError.mock.calls.map(([error]) => error);
}

async function printed(thrown, onError) {
  const stderr = vi.spyOn(console, "error").mockImplementation(() => {});
  expect((await provoke(thrown, { onError })).code).toBe(-32603);
  expect(stderr).toHaveBeenCalledOnce();
  return stderr.mock.calls[0][1];
}

test("the client gets a reference, and onError the exception under it", async () => {
  const onError = vi.fn();
  const thrown = new Error("the password is hunter2");
  const server = makeServer({ onError });
  server.tool("run", {}, () => Promise.reject(thrown));
  const handler = toFetchHandler(server);
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "run" } });
  const response = await handler(
    new Request(resource, { method: "POST", headers: { "content-type": "application/json" }, body }),
  );
  await handler.close();
  expect(onError).toHaveBeenCalledExactlyOnceWith(thrown, { method: "tools/call", reference: expect.any(String) });
  const message = `Internal error (reference ${onError.mock.calls[0][1].reference})`;
  expect((await response.json()).error).toEqual({ code: -32603, message });
});

test.each([new ToolError("No"), new ProtocolError(1, "No")])("a $name is not reported", async (thrown) => {
  expect(await reported(thrown)).toEqual([]);
});

describe("the caller's token", () => {
  const token = "s3cr3t";

  test.each([
    ["message", new Error(`Bearer ${token} was refused`)],
    ["cause", new Error("Failed", { cause: new Error(token) })],
    ["fields", Object.assign(new Error("Failed"), { request: { headers: { authorization: token } } })],
    ["text", `thrown ${token}`],
  ])("is kept out of an error's %s", async (_where, thrown) => {
    const [error] = await reported(thrown, { auth }, token);
    expect(error).not.toBe(thrown);
    expect(JSON.stringify([error.message, error.stack, error.cause?.message, error])).not.toContain(token);
  });

  test.each([
    [5, "with", false],
    [6, "with", true],
    [19, "without", false],
    [20, "without", true],
  ])("of %i characters, on a server %s auth, is redacted: %s", async (length, mode, isRedacted) => {
    const word = "z".repeat(length);
    const [{ message }] = await reported(new Error(word), { auth: mode === "with" ? auth : undefined }, word);
    expect(message).toBe(isRedacted ? "[token]" : word);
  });
});

describe("the default report", () => {
  test("has the reference, the method, the stack and each cause", async () => {
    const cause = new AggregateError([new Error("first"), new Error("second")], "both");
    expect(await printed(new Error("outer", { cause }))).toMatch(
      /^\[tripod] Error \w{8} in tools\/call\n {2}Error: outer\n +at .*Caused by: .*both.*first.*second/s,
    );
  });

  test("lets no caller's text forge a line or drive the terminal", async () => {
    const text = await printed(new Error("a\n[tripod] Error forged\r\u001b[2J"));
    expect(text).toContain("a\n  [tripod] Error forged\\u000d\\u001b[2J");
  });

  const looped = new Error("looped");
  looped.cause = looped;
  test.each([
    ["undefined", undefined, "undefined"],
    ["a symbol", Symbol("odd"), "Symbol(odd)"],
    ["an object with a bigint", { size: 1n }, '{"size":"1"}'],
    ["its own cause", looped, "Caused by: Error: looped"],
  ])("copes with %s", async (_what, thrown, text) => expect(await printed(thrown)).toContain(text));

  test("takes over from an onError that fails", async () => {
    const text = await printed(new Error("original"), () => Promise.reject(new Error("no disk")));
    expect(text).toMatch(/onError threw: Error: no disk.*Caused by: Error: original/s);
  });
});
