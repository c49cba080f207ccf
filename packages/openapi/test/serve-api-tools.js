// A server on whichever runtime runs this file. Its argument is the options of `openapi`, as JSON.
import { createServer, serve } from "@tripod-mcp/harness/adapter";
import { openapi } from "../dist/index.js";

const server = createServer({ name: "t", version: "1", log: "silent" });
server.include(await openapi({ ...JSON.parse(process.argv[2]), headers: () => ({ "x-api-key": "key" }) }));
console.log(`Listening at ${(await serve(server, { port: 0 })).url} `);
