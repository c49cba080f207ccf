import { createServer, jwtVerifier } from "@tripod-mcp/node";
import { redisBackplane } from "@tripod-mcp/redis";
import { writeAuditRow } from "./audit.ts";
import { expenses } from "./expenses.ts";
import { planOf } from "./plans.ts";
import { settings } from "./settings.ts";
import { vendors } from "./vendors.ts";

export const server = createServer({
  name: "expenses",
  version: "1.0.0",
  auth: {
    resource: new URL("/mcp", settings.PUBLIC_URL).href,
    authorizationServers: [settings.ISSUER],
    verify: jwtVerifier<{ org_id: string }>({
      issuer: settings.ISSUER,
      checkTenant: ({ org_id }) => typeof org_id === "string" && org_id !== "",
    }),
  },
  // The tenant comes from the signed token, since a caller can put anything in a header or an argument.
  context: async ({ auth }) => ({ plan: await planOf(auth.claims.org_id) }),
  tenant: ({ auth }) => auth.claims.org_id,
  onCall: writeAuditRow,
  limits: { resultChars: 50_000 },
  // Replicas share quotas, confirmations and changes to the list of tools through Redis.
  backplane: redisBackplane({ url: settings.REDIS_URL }),
});

server.include(expenses);
server.include(vendors);
