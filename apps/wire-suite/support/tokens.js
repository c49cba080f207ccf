import { expect } from "vitest";
import { call } from "./calls.js";
import { expectRefusal, textOf } from "./outcomes.js";
import { MODERN } from "./requests.js";

export const RESOURCE = "https://mcp.example.test/team/mcp";
export const METADATA_PATH = "/.well-known/oauth-protected-resource/team/mcp";
export const METADATA_PARAM = `resource_metadata="https://mcp.example.test${METADATA_PATH}"`;

/** A token for `servers/guarded.js`, whose verifier says what the token tells it to. */
export const tokenFor = (verdict = {}) => btoa(JSON.stringify({ subject: "ann", ...verdict }));
export const bearer = (token) => ({ authorization: `Bearer ${token}` });
export const as = (verdict) => bearer(tokenFor(verdict));

export const whoami = (wire, headers, options) => wire.send(call(MODERN, "whoami", {}, { headers }), options);
export const callerOf = (reply) => JSON.parse(textOf(reply));

export function expectInvalidToken(reply, naming) {
  expectRefusal(reply, 401, { id: null, naming });
  expect(reply.headers["www-authenticate"]).toBe(`Bearer error="invalid_token", ${METADATA_PARAM}`);
}

export function expectInsufficientScope(reply, scope) {
  expectRefusal(reply, 403, { naming: "scope" });
  expect(reply.headers["www-authenticate"]).toBe(
    `Bearer error="insufficient_scope", scope="${scope}", ${METADATA_PARAM}`,
  );
}

/** Nobody is let in, and nobody is told that a good token is bad. */
export function expectCannotVerify(reply) {
  expectRefusal(reply, 503);
  expect(reply.headers["retry-after"]).toMatch(/^\d+$/);
  expect(reply.headers).not.toHaveProperty("www-authenticate");
}
