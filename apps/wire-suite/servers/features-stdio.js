import process from "node:process";
import { serveStdio } from "@tripod-mcp/harness/adapter";
import { mark } from "./features/marks.js";
import { server } from "./features/server.js";

// Two ways to reach a handler once the server takes no more calls.
process.on("SIGHUP", () => mark("SIGHUP"));
process.stdin.on("end", () => mark("end of input"));
// Stands for a pool or a watcher of the application's, which must not keep the process alive.
setInterval(() => {}, 60_000);

await serveStdio(server, JSON.parse(process.env.STDIO_OPTIONS ?? "{}"));
