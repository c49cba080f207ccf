import { fileURLToPath } from "node:url";
import { openapi } from "@tripod-mcp/openapi";
import { settings } from "./settings.ts";

export const vendors = await openapi({
  document: fileURLToPath(new URL("../vendors.openapi.yaml", import.meta.url)),
  baseUrl: settings.VENDORS_URL,
  headers: () => ({ authorization: `Bearer ${settings.VENDORS_KEY}` }),
  // The key opens every tenant's records, so the model must not be the one who names the tenant.
  bind: { tenantId: (ctx) => ctx.tenant },
  customize: { listVendors: { name: "find_vendors" } },
});
