import { generateKeyPairSync, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

export const CLIENT = {
  client_id: "tests",
  redirect_uris: ["http://127.0.0.1/callback"],
  application_type: "native",
  token_endpoint_auth_method: "none",
};

/** Starts oidc-provider on loopback. It issues JWTs for any resource, and its one user agrees to everything. */
export async function startAuthorizationServer({ user, scopes }) {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const issuer = `http://127.0.0.1:${listener.address().port}`;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const provider = new Provider(issuer, {
    clients: [CLIENT],
    jwks: { keys: [privateKey.export({ format: "jwk" })] },
    cookies: { keys: [randomUUID()] },
    ttl: { AccessToken: 600, Grant: 600, Interaction: 600, Session: 600 },
    findAccount: (_ctx, accountId) => ({ accountId, claims: () => ({ sub: accountId }) }),
    features: {
      devInteractions: { enabled: false },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: () => ({ scope: scopes.join(" "), accessTokenFormat: "jwt" }),
      },
    },
  });

  async function logInAndConsent(request, response) {
    const { params } = await provider.interactionDetails(request, response);
    const grant = new provider.Grant({ accountId: user, clientId: params.client_id });
    grant.addResourceScope(params.resource, params.scope);
    const result = { login: { accountId: user }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  }

  const serveProtocol = provider.callback();
  listener.on("request", (request, response) =>
    (request.url.startsWith("/interaction/") ? logInAndConsent : serveProtocol)(request, response),
  );
  return {
    issuer,
    close() {
      listener.close().closeAllConnections();
    },
  };
}
