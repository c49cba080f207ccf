import { Agent } from "node:http";
import { fileURLToPath } from "node:url";
import { run } from "../machine.ts";
import { checkAnswer, ID, type Probe } from "./requests.ts";

export const CONNECTIONS = 32;

const SCRIPT = fileURLToPath(new URL("../../load.lua", import.meta.url));

/** Loads a server for some seconds, and resolves once it has nothing left to do. Any error fails the run. */
export type Driver = (url: URL, probe: Probe, seconds: number) => Promise<{ requests: number; p99Ms?: number }>;

export const wrk: Driver = async (url, probe, seconds) => {
  const headers = Object.entries(probe.headers).flatMap(([name, value]) => ["-H", `${name}: ${value}`]);
  const flags = ["-t1", `-c${CONNECTIONS}`, `-d${seconds}s`, "--timeout", "30s", "-s", SCRIPT, ...headers];
  const printed = await run("wrk", [...flags, url.href, "--", String(probe.body), String(ID)]);
  const summary = printed.match(/^summary (.*)/m)?.[1];
  if (!summary) throw new Error(`wrk printed no summary\n${printed}`);
  const { answered, badStatuses, socketErrors, p99Microseconds } = JSON.parse(summary);
  if (badStatuses > 0 || socketErrors > 0) {
    throw new Error(`${badStatuses} error statuses and ${socketErrors} socket errors in ${answered} requests`);
  }
  // wrk leaves a request in flight on each connection, and this one queues behind them. The server spends time on
  // them all, so not counting them would wrong the slowest subjects.
  await checkAnswer(url, probe);
  return { requests: answered + CONNECTIONS + 1, p99Ms: p99Microseconds / 1000 };
};

/** Keeps a turn going on each connection for as long as `hasMore` says. */
export async function onEachConnection(hasMore: () => boolean, turn: () => Promise<unknown>): Promise<void> {
  const loop = async () => {
    while (hasMore()) await turn();
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, loop));
}

/** For bodies so large that the uploads which wrk cuts off at its end would be much of a round. */
export const wholeUploads: Driver = async (url, probe, seconds) => {
  const agent = new Agent({ keepAlive: true });
  const deadline = performance.now() + seconds * 1000;
  let requests = 0;
  await onEachConnection(
    () => requests === 0 || performance.now() < deadline,
    () => {
      requests++;
      return checkAnswer(url, probe, agent);
    },
  ).finally(() => agent.destroy());
  return { requests };
};
