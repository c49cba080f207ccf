// A gateway on whichever runtime runs this file. Its argument is a list of upstreams, as JSON.
import { upstream } from "@tripod-mcp/gateway";
import { createServer, serve } from "@tripod-mcp/harness/adapter";

const server = createServer({ name: "gateway", version: "1.0.0", log: "silent" });
for (const options of JSON.parse(process.argv[2])) server.provide(upstream(options));
console.log(`Listening at ${(await serve(server, { port: 0 })).url} `);
