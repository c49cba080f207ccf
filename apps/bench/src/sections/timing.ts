import { CONNECTIONS, type Driver, wrk } from "../load/drivers.ts";
import { checkAnswer, type Probe } from "../load/requests.ts";
import type { Subject } from "../options.ts";
import { median, orderOf, quantile } from "../rounds.ts";
import { type Server, type Stage, startSubject } from "../stage.ts";

/** One kind of request to one subject. Each has a process of its own, so that none shapes another's compiled code. */
export interface Case {
  name: string;
  subject: Subject;
  env?: Record<string, string>;
  probe(url: URL): Probe | Promise<Probe>;
  driver?: Driver;
  /** Code is compiled once it has run often enough, so the warm-up does not end before this many requests. */
  warmRequests?: number;
  /** The warm-up ends after this much CPU time in any case, in multiples of `--warm-up`. */
  longestWarmUp?: number;
  /** The number of turns that it takes among the other cases. The default is `--rounds`. */
  rounds?: number;
  /** The other cases are compared with this one, round by round. It must take as many turns as any of them. */
  isReference?: boolean;
}

export interface Timing {
  /** Requests per second of the server's CPU time. */
  rate: number;
  spread: number;
}

export type TimedServer = Pick<Server, "url" | "pipes" | "cpuSeconds" | "stop">;
export type Starter = (...args: Parameters<typeof startSubject>) => Promise<TimedServer>;

/** A rate is steady when its last two turns beat the best turn before them by less than this factor. */
const STEADY = 1.03;
/** A slow server gets fewer connections, so that what is in flight when a turn ends takes about this long. */
const IN_FLIGHT_SECONDS = 0.05;
const FEWEST_CONNECTIONS = 2;
const WARM_UP_TURN_SECONDS = 0.5;

function isSteady(rates: number[]): boolean {
  return rates.length > 2 && Math.max(...rates.slice(-2)) < STEADY * Math.max(...rates.slice(0, -2));
}

class Trial {
  readonly case: Case;
  readonly rounds: number;
  readonly #stage: Stage;
  /** The rate of each turn, those of the warm-up included. */
  readonly #rates: number[] = [];
  #ready: { server: TimedServer; probe: Probe } | undefined;
  #server: TimedServer | undefined;

  constructor(stage: Stage, timed: Case) {
    this.#stage = stage;
    this.case = timed;
    this.rounds = timed.rounds ?? stage.options.rounds;
  }

  async prepare(start: Starter): Promise<void> {
    const { name, subject, env, warmRequests = 0, longestWarmUp = 1 } = this.case;
    const server = await start(this.#stage, subject, { env, profileName: name });
    this.#server = server;
    const probe = await this.case.probe(server.url);
    if (!server.pipes) await checkAnswer(server.url, probe);
    this.#ready = { server, probe };
    // The limits are in CPU time, so that a busy machine does not cut the warm-up short.
    const { warmUp, seconds } = this.#stage.options;
    let spent = 0;
    let requestsLeft = warmRequests;
    // A rate can stand still for a second while the optimizer works, so a steady one does not count before `warmUp`.
    while (spent < warmUp * longestWarmUp && (spent < warmUp || requestsLeft > 0 || !isSteady(this.#rates))) {
      const { requests, cpuSeconds } = await this.takeTurn(Math.max(seconds, WARM_UP_TURN_SECONDS));
      requestsLeft -= requests;
      spent += cpuSeconds;
    }
  }

  async takeTurn(seconds = this.#stage.options.seconds): Promise<{ requests: number; cpuSeconds: number }> {
    if (!this.#ready) throw new Error("The case was not prepared");
    const { server, probe } = this.#ready;
    const inFlight = Math.ceil(Math.max(0, ...this.#rates) * IN_FLIGHT_SECONDS);
    const connections = Math.min(CONNECTIONS, Math.max(FEWEST_CONNECTIONS, inFlight));
    await probe.restock?.(seconds);
    const before = await server.cpuSeconds();
    const { requests } = await (this.case.driver ?? wrk)(server, probe, seconds, connections);
    const cpuSeconds = (await server.cpuSeconds()) - before;
    this.#rates.push(requests / cpuSeconds);
    return { requests, cpuSeconds };
  }

  /** The rate in each round, without the warm-up. */
  get rates(): number[] {
    return this.#rates.slice(-this.rounds);
  }

  async stop(): Promise<void> {
    await this.#server?.stop();
  }
}

/**
 * A shared machine's speed can halve from one second to the next. So each rate is scaled by how the reference did in the
 * same round, against its own median.
 */
function timingOf(trial: Trial, reference: Trial | undefined): Timing {
  const others = reference === trial ? undefined : reference?.rates;
  const rates = trial.rates.map((rate, round) => (others ? (rate * median(others)) / (others[round] as number) : rate));
  const rate = median(rates);
  return { rate, spread: (quantile(rates, 0.75) - quantile(rates, 0.25)) / 2 / rate };
}

/** Checks and warms each case, and then times them in interleaved rounds. */
export async function timeCases(
  stage: Stage,
  cases: Case[],
  start: Starter = startSubject,
): Promise<Map<string, Timing>> {
  const { smoke } = stage.options;
  const trials = cases.map((timed) => new Trial(stage, timed));
  const each = async (order: Trial[], step: (trial: Trial) => Promise<unknown>) => {
    const attempt = (trial: Trial) =>
      step(trial).catch((cause) => {
        throw new Error(`"${trial.case.name}" failed on ${stage.runtime}`, { cause });
      });
    if (smoke) await Promise.all(order.map(attempt));
    else for (const trial of order) await attempt(trial);
  };
  try {
    await each(trials, (trial) => trial.prepare(start));
    for (let round = 0; trials.some(({ rounds }) => round < rounds); round++) {
      const due = trials.filter(({ rounds }) => round < rounds);
      await each(orderOf(due, round), (trial) => trial.takeTurn());
    }
  } finally {
    await Promise.all(trials.map((trial) => trial.stop()));
  }
  const reference = trials.find((trial) => trial.case.isReference);
  return new Map(trials.map((trial) => [trial.case.name, timingOf(trial, reference)]));
}
