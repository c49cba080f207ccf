import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { afterAll, beforeAll } from "vitest";
import { RESOURCE } from "./tokens.js";

export async function newKey(kid, alg = "ES256") {
  const { privateKey, publicKey } = await generateKeyPair(alg);
  return { kid, alg, privateKey, jwk: { ...(await exportJWK(publicKey)), kid } };
}

/** An issuer's metadata and JWKS on loopback, for as long as the enclosing suite runs. */
export function loopbackIssuer(keys) {
  const issuer = {
    keys,
    fetches: 0,
    /** When set, it answers in the JWKS's place. */
    fault: undefined,
    sign: ({ kid, alg, privateKey }, claims) =>
      new SignJWT({ iss: issuer.url, aud: RESOURCE, sub: "ann", exp: secondsFromNow(3600), ...claims })
        .setProtectedHeader({ alg, kid })
        .sign(privateKey),
  };
  const server = createServer((request, response) => {
    const json = (body) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (request.url === "/realm/.well-known/openid-configuration")
      return json({ issuer: issuer.url, jwks_uri: `${issuer.url}/keys` });
    if (request.url !== "/realm/keys") return response.writeHead(404).end();
    issuer.fetches++;
    return issuer.fault ? issuer.fault(response) : json({ keys: issuer.keys.map(({ jwk }) => jwk) });
  });
  beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    issuer.url = `http://127.0.0.1:${server.address().port}/realm`;
  });
  afterAll(() => server.close().closeAllConnections());
  return issuer;
}

export const secondsFromNow = (seconds) => Math.floor(Date.now() / 1000) + seconds;
