import process from "node:process";
import { setTimeout as delay } from "node:timers/promises";
import { z } from "zod";
import { configuredServer, settings, start } from "./plain/start.js";
import { addPlainTools } from "./plain/tools.js";

const { rateHeader, ownSignal, keepsBusy } = settings;
const server = configuredServer({ limits: { rateKey: rateHeader && ((request) => request.header(rateHeader)) } });
addPlainTools(server);

server.tool("record", { input: z.object({ key: z.string() }) }, async ({ key }) => {
  console.log(`recorded ${key}.`);
  await delay(5);
  return key;
});

// Stands for a connection pool, or anything else that keeps a process alive.
const busy = keepsBusy ? setInterval(() => {}, 1000) : undefined;
if (ownSignal) {
  process.on(ownSignal, async () => {
    await Promise.all([running.close(), running.close()]);
    await delay(50);
    console.log("cleaned up.");
    process.exitCode = 7;
    clearInterval(busy);
  });
}

const running = await start(server);
