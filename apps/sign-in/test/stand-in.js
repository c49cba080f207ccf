import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { serve } from "@hono/node-server";
import { Hono } from "hono";

export const APP = { CLIENT_ID: "app-id", CLIENT_SECRET: "app-secret" };
export const TENANT_ID = "0b6f2c1e-7a54-4c1d-9a53-2f1f6f0a9c11";

const ENTRA = `/login.microsoftonline.com/${TENANT_ID}/oauth2/v2.0`;
const encode = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** Plays the three providers, each under its host's name, and signs in whoever `user` is. */
export async function startStandIn() {
  const users = new Map();
  const standIn = { user: undefined, unknownPaths: [] };
  const userOf = (c) => users.get(c.req.header("authorization").split(" ")[1]);
  const app = new Hono()
    .on(
      "GET",
      ["/github.com/login/oauth/authorize", "/accounts.google.com/o/oauth2/v2/auth", `${ENTRA}/authorize`],
      (c) => {
        const { redirect_uri, state, nonce, prompt } = c.req.query();
        standIn.prompt = prompt;
        if (standIn.user.cancels) return c.redirect(`${redirect_uri}?error=access_denied&state=${state}`);
        const code = randomUUID();
        users.set(code, { ...standIn.user, nonce });
        return c.redirect(`${redirect_uri}?${new URLSearchParams({ code, state })}`);
      },
    )
    .on(
      "POST",
      ["/github.com/login/oauth/access_token", "/oauth2.googleapis.com/token", `${ENTRA}/token`],
      async (c) => {
        const { code, client_secret } = await c.req.parseBody();
        if (client_secret !== APP.CLIENT_SECRET || !users.has(code)) return c.json({ error: "invalid_grant" }, 400);
        const { email, isVerified, nonce, hangsAt } = users.get(code);
        if (hangsAt === "token") return new Promise(() => {});
        const isEntra = c.req.path.startsWith(ENTRA);
        const who = isEntra
          ? { oid: email, tid: TENANT_ID, preferred_username: email }
          : { email, email_verified: isVerified };
        // An ID token that comes straight from the token endpoint is not checked for its signature.
        const claims = { sub: email, aud: APP.CLIENT_ID, name: "A user", nonce, ...who };
        const idToken = c.req.path.startsWith("/github")
          ? undefined
          : `${encode({ alg: "RS256" })}.${encode(claims)}.x`;
        return c.json({ access_token: code, token_type: "bearer", id_token: idToken });
      },
    )
    .get("/api.github.com/user", (c) => {
      const { email, id = email, hangsAt } = userOf(c);
      return hangsAt === "user" ? new Promise(() => {}) : c.json({ id, login: "user", email: null });
    })
    .get("/api.github.com/user/emails", (c) =>
      c.json([{ email: userOf(c).email, primary: true, verified: userOf(c).isVerified }]),
    )
    .notFound((c) => {
      standIn.unknownPaths.push(c.req.path);
      return c.body(null, 404);
    });
  const listener = serve({ fetch: app.fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false });
  await once(listener, "listening");
  return Object.assign(standIn, { url: `http://127.0.0.1:${listener.address().port}`, close: () => listener.close() });
}
