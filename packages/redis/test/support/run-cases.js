// Runs the cases against Redis on this runtime, and prints each one's outcome. It must then end by itself.
import process from "node:process";
import { redisBackplane } from "@tripod-mcp/redis";
import { CONTRACT } from "./contract-cases.js";
import { OUTAGES } from "./outage-cases.js";
import { Party } from "./party.js";

const { REDIS_URL: url, CONTROL_URL } = process.env;
const timeoutMs = 600;

async function redis(...body) {
  const headers = { connection: "close" };
  await (await fetch(CONTROL_URL, { method: "POST", headers, body: JSON.stringify(body) })).text();
}

for (const [index, run] of Object.values({ ...CONTRACT, ...OUTAGES }).entries()) {
  const prefix = `${index}:`;
  const party = new Party(redisBackplane({ url, prefix, timeoutMs: 20_000 }));
  const impatient = redisBackplane({ url, prefix, timeoutMs });
  const outcome = await run({ join: party.join, redis, impatient, timeoutMs }).then(
    () => "passed",
    (error) => `${error.message}\n${error.stack}`,
  );
  await party.leave();
  console.log(`case ${index} ${JSON.stringify(outcome)}`);
}
