import { createServer } from "@tripod-mcp/node";
import { redisBackplane } from "@tripod-mcp/redis";

createServer({ name: "invoices", version: "1.0.0", backplane: redisBackplane({ url: "redis://127.0.0.1" }) });

// @ts-expect-error It needs a URL or a client.
redisBackplane({ prefix: "invoices:" });
