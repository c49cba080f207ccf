import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

const RESOURCE = "http://127.0.0.1/mcp";
const HEADER = { alg: "RS256", kid: "bench" };

export interface Issuer {
  /** Makes a subject trust this issuer. */
  env: Record<string, string>;
  token: string;
  close(): void;
}

/** Serves a key set on loopback, and signs one token with its key. */
export async function startIssuer(): Promise<Issuer> {
  const { publicKey, privateKey } = await generateKeyPair(HEADER.alg);
  const keySet = JSON.stringify({ keys: [{ ...(await exportJWK(publicKey)), ...HEADER }] });
  const server = createServer((_request, response) => {
    response.writeHead(200, { "content-type": "application/json" }).end(keySet);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const issuer = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const token = await new SignJWT({ iss: issuer, aud: RESOURCE, sub: "bench", scope: "search" })
    .setProtectedHeader(HEADER)
    .setExpirationTime("1d")
    .sign(privateKey);
  return {
    env: { BENCH_ISSUER: issuer, BENCH_RESOURCE: RESOURCE },
    token,
    close: () => server.close().closeAllConnections(),
  };
}
