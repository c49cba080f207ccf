import { serveStdio } from "@tripod-mcp/harness/adapter";
import { z } from "zod";
import { mount } from "./plain/mount.js";
import { configuredServer, settings, start } from "./plain/start.js";
import { addPlainTools } from "./plain/tools.js";

const RESOURCE = "https://heavy.test/mcp";
const verify = (subject) => ({ subject, scopes: [], audience: RESOURCE, expiresAt: Infinity });
const server = configuredServer({ auth: settings.stdio ? undefined : { resource: RESOURCE, verify } });
addPlainTools(server);

let runs = 0;
const input = z.object({ length: z.int(), letter: z.string().default("x") });
const long = ({ length, letter }) => {
  console.log(`run ${++runs}.`);
  return letter.repeat(length);
};
server.tool("long", { input }, long);
server.tool("long_async", { input }, async (args) => long(args));
server.tool("long_stream", { input }, (args, ctx) => {
  ctx.progress(1);
  return long(args);
});
server.tool("runs", {}, () => `${runs}`);

const wallClock = Date.now;
server.tool("step_clock", { input: z.object({ ms: z.int() }) }, ({ ms }) => {
  Date.now = () => wallClock() + ms;
  return "stepped";
});

if (settings.stdio) await serveStdio(server);
else if (settings.mounted) await mount(server);
else await start(server);
