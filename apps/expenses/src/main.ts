import { serve } from "@tripod-mcp/node";
import { createTables } from "./database.ts";
import { routes } from "./routes.ts";
import { server } from "./server.ts";
import { settings } from "./settings.ts";

await createTables();

const { url } = await serve(server, {
  port: settings.PORT,
  hostname: settings.BIND_ADDRESS,
  allowedHosts: [new URL(settings.PUBLIC_URL).hostname],
  healthPath: "/health",
  fallback: routes.fetch,
});
console.log(`Serving ${url}`);
