import { randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { connect, PINNED_CLIENT } from "@tripod-mcp/client-tests/connect";
import { requirePrograms } from "@tripod-mcp/harness";
import { NEEDS_REDIS, startRedis } from "@tripod-mcp/harness/redis-server";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import postgres from "postgres";
import { Webhook } from "standardwebhooks";
import { onTestFinished } from "vitest";
import { NEEDS_POSTGRES, startPostgres } from "./postgres.js";

export const canRun = requirePrograms({ ...NEEDS_REDIS, ...NEEDS_POSTGRES });
export const PUBLIC_URL = "https://expenses.example.com";

/** Stands in for the identity provider and for the API of vendors. */
async function startStandIn(jwk, vendorsKey) {
  const server = createServer(({ url: target, headers }, response) => {
    const json = (body) => response.setHeader("content-type", "application/json").end(JSON.stringify(body));
    if (target === "/.well-known/openid-configuration") return json({ issuer: url, jwks_uri: `${url}/keys` });
    if (target === "/keys") return json({ keys: [jwk] });
    if (headers.authorization === `Bearer ${vendorsKey}`) return json({ askedFor: target });
    response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, stop: () => server.close().closeAllConnections() };
}

/** Starts all that the service talks to. `env` has the settings with which a replica finds it. */
export async function startSurroundings() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const VENDORS_KEY = randomUUID();
  const BILLING_SECRET = `whsec_${randomBytes(24).toString("base64")}`;
  const servers = await Promise.all([
    startPostgres(),
    startRedis(),
    startStandIn(await exportJWK(publicKey), VENDORS_KEY),
  ]);
  const [DATABASE_URL, REDIS_URL, ISSUER] = servers.map(({ url }) => url);
  const sql = postgres(DATABASE_URL);

  const tokenFor = (claims) =>
    new SignJWT({ iss: ISSUER, aud: `${PUBLIC_URL}/mcp`, ...claims })
      .setProtectedHeader({ alg: "ES256" })
      .setExpirationTime("1h")
      .sign(privateKey);

  return {
    env: { PORT: "0", PUBLIC_URL, ISSUER, DATABASE_URL, REDIS_URL, VENDORS_URL: ISSUER, VENDORS_KEY, BILLING_SECRET },
    sql,

    /** Connects an official client, whose token has these claims, until the end of the test. */
    async signIn(target, claims, kind = PINNED_CLIENT) {
      const headers = { authorization: `Bearer ${await tokenFor(claims)}` };
      const connection = await connect(kind, { ...target, requestInit: { headers } });
      onTestFinished(() => connection.close());
      return connection;
    },

    /** Sends the billing service's webhook, and resolves to the status of the reply. */
    async changePlan({ url }, data, { timestamp = new Date(), secret = BILLING_SECRET } = {}) {
      const [id, now] = [randomUUID(), new Date()];
      const body = JSON.stringify({ type: "plan.changed", timestamp, data });
      const headers = {
        "webhook-id": id,
        "webhook-timestamp": `${Math.floor(now / 1000)}`,
        "webhook-signature": new Webhook(secret).sign(id, now, body),
      };
      return (await fetch(new URL("/webhooks/billing", url), { method: "POST", headers, body })).status;
    },

    async stop() {
      await sql.end();
      await Promise.all(servers.map((server) => server.stop()));
    },
  };
}
