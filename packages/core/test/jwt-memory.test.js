import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { jwtVerifier } from "../dist/index.js";

const resource = "https://mcp.example.com/mcp";
const { privateKey, publicKey } = await generateKeyPair("ES256");
const jwks = JSON.stringify({ keys: [await exportJWK(publicKey)] });
const token = await new SignJWT({ iss: "acme", aud: resource, sub: "ann", roles: ["reader"] })
  .setProtectedHeader({ alg: "ES256" })
  .setExpirationTime("1h")
  .sign(privateKey);

let verify;
let signatureChecks;

beforeEach(async () => {
  const issuer = createServer((_request, response) => response.end(jwks));
  await once(issuer.listen(0, "127.0.0.1"), "listening");
  verify = jwtVerifier({ issuer: "acme", jwksUri: `http://127.0.0.1:${issuer.address().port}/keys` });
  signatureChecks = vi.spyOn(crypto.subtle, "verify");
  vi.useFakeTimers({ toFake: ["Date", "performance"] });
  await verify(token, { resource });
  return () => issuer.close().closeAllConnections();
});

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test("a good token's signature is checked once a second", async () => {
  vi.advanceTimersByTime(999);
  expect(await verify(token, { resource })).toMatchObject({ subject: "ann" });
  expect(signatureChecks).toHaveBeenCalledTimes(1);
  vi.advanceTimersByTime(1);
  await verify(token, { resource });
  expect(signatureChecks).toHaveBeenCalledTimes(2);
});

test("a clock that is set back does not make a token remembered for longer", async () => {
  vi.setSystemTime(Date.now() - 60_000);
  vi.advanceTimersByTime(1000);
  await verify(token, { resource });
  expect(signatureChecks).toHaveBeenCalledTimes(2);
});

test("a remembered token is refused for another resource, or with another signature", async () => {
  expect(await verify(token, { resource: "https://other.example.com/mcp" })).toBeUndefined();
  expect(await verify(token.replace(/[^.]+$/, "A".repeat(86)), { resource })).toBeUndefined();
});

test("no request sees what another did to its claims", async () => {
  (await verify(token, { resource })).claims.roles.push("admin");
  expect((await verify(token, { resource })).claims.roles).toEqual(["reader"]);
});
