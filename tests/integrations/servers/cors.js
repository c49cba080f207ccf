import process from "node:process";
import { createScenarioServer } from "@tripod-mcp/client-tests/scenario-server";
import { apiKeyVerifier, serve } from "@tripod-mcp/harness/adapter";
import { API_KEY } from "./whoami.js";

const server = createScenarioServer({
  auth: { resource: "https://mcp.example.com/mcp", verify: apiKeyVerifier({ key: API_KEY, subject: "ada" }) },
});

let visits = 0;
const input = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
server.tool("visit", { description: "Count this call", input }, () => `${++visits}`);

console.log((await serve(server, { port: 0, allowedOrigins: [process.env.ALLOWED_ORIGIN] })).url);
