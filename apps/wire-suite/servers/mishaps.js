import { once } from "node:events";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { serve, serveStdio } from "@tripod-mcp/harness/adapter";
import { z } from "zod";
import { server } from "./features/server.js";
import { defineSteps } from "./features/steps.js";

const NEVER_MS = 600_000;
const WORK = {
  /** Rejects with an error of its own, whose cause is the signal's reason. */
  timer: (signal) => sleep(NEVER_MS, undefined, { signal }),
  /** Rejects with the signal's reason itself. */
  reason: (signal) => new Promise((_resolve, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
  /** Of a loopback URL that never answers. */
  fetch: (signal, url) => fetch(url, { signal }),
};

defineSteps({
  begin: (ctx, work, url) => void WORK[work](ctx.signal, url),
  stray: (_ctx, message, name = "Error") => void Promise.reject(Object.assign(new Error(message), { name })),
  strayOnAbort: (ctx, message) => ctx.signal.addEventListener("abort", () => void Promise.reject(new Error(message))),
  /** Lets the runtime deal with the rejections so far. */
  nextTurn: () => sleep(1),
  throwOdd: (_ctx, fields) => Promise.reject(Object.assign(new Error("upstream"), fields)),
  async untilShutdown() {
    await once(process, "SIGTERM");
    // Long enough for a shutdown that waits for nothing to close the socket.
    setTimeout(() => console.error("The handler has returned"), 200);
  },
  burst(ctx, times, length) {
    for (let done = 1; done <= times; done++) ctx.progress(done, times, "x".repeat(length));
  },
});

const lookUp = async () => {
  await sleep(1);
  throw new Error("The database is down");
};
for (const kind of ["refine", "transform"]) {
  const schema = z.object({ id: z.string()[kind](lookUp).pipe(z.string()) });
  server.tool(`${kind}_input`, { input: schema }, () => "");
  server.tool(`${kind}_output`, { input: z.object({ id: z.string() }), output: schema }, (args) => args);
}

/** $LISTENER says when the application adds its own. */
function listenIf(when) {
  if (process.env.LISTENER === when)
    process.on("unhandledRejection", (reason) => console.error(`The application heard: ${reason.message}`));
}

listenIf("before");
if (process.env.STDIO) await serveStdio(server);
else console.log((await serve(server, { port: Number(process.env.PORT) })).url);
listenIf("after");
