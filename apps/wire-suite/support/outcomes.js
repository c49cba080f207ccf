import { expect } from "vitest";

export function resultOf(reply) {
  expect({ status: reply.status, error: reply.json?.error }).toEqual({ status: 200 });
  return reply.json.result;
}

/** The text of a tool's result, which must not be an error. */
export function textOf(reply) {
  const { content, isError } = resultOf(reply);
  expect(isError, content[0].text).toBeFalsy();
  return content[0].text;
}

/** The text of a tool's result, which must be an error. */
export function failureOf(reply) {
  expect(resultOf(reply)).toMatchObject({ isError: true });
  return reply.json.result.content[0].text;
}

/** A JSON-RPC error under a status. `naming` is what its message must mention. */
export function expectRefusal(reply, status, { code = expect.any(Number), naming = /\S/, ...rest } = {}) {
  expect({ status: reply.status, type: reply.headers["content-type"], body: reply.json }).toMatchObject({
    status,
    type: "application/json",
    body: { jsonrpc: "2.0", error: { code }, ...rest },
  });
  expect(reply.json.error.message).toMatch(naming);
}

export function expectAcknowledged({ status, text, headers }) {
  expect({ status, text, length: headers["content-length"], type: headers["content-type"] }).toEqual({
    status: 202,
    text: "",
    length: "0",
  });
}
