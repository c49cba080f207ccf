import { createServer, toWorker } from "@tripod-mcp/workers";
import * as z from "zod";

const server = createServer({ name: "consumer", version: "1.0.0" });

server.tool("greet", { input: z.object({ name: z.string() }) }, ({ name }) => `Hello from workerd, ${name}`);

const input = { type: "object", properties: { number: { type: "number" } }, required: ["number"] };
server.tool("double", { input }, ({ number }) => `${number * 2}`);

export default toWorker(server);
