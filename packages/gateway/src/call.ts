import type { LogLevel, QuestionKind } from "@tripod-mcp/core";
import type { ActiveCall, Connection } from "./client/connection.ts";
import type { IncomingReply } from "./client/reply-memory.ts";
import { Cancellation } from "./client/signal.ts";
import { ConnectionLost, describeCause, Failure, failureOf, isRefusal, UpstreamError } from "./failure.ts";
import { type Json, withoutKeys } from "./json.ts";
import type { Settings, Strings } from "./options.ts";
import type { Pool } from "./pool.ts";
import { type Answers, capabilitiesOf, type Question, type Questions } from "./questions.ts";

/** What an item asks of the upstream. */
export interface Target {
  readonly method: "tools/call" | "prompts/get" | "resources/read";
  readonly params: Json;
  /** These headers mirror a tool's arguments. */
  readonly headers?: Strings | undefined;
}

export interface UpstreamRequest extends Target {
  /** The kinds of elicitation, sampling and roots requests that the caller can answer. */
  readonly kinds: readonly QuestionKind[];
  readonly extensions: Json | undefined;
  /** The key of the caller's fair share of memory. */
  readonly caller: string | undefined;
  /** Calls with different keys take turns for a connection. */
  turnKey(): string | undefined;
  /** Gives the caller's pool. That can change when a connection opens, and shows that the upstream has sessions. */
  findPool(): Pool;
}

/** The next thing that an upstream call gave. It is JSON, since it is kept between rounds and sent between replicas. */
export type Step =
  | { result: Json }
  | { error: { code: number; message: string; data?: unknown } }
  | { failure: string; detail?: string }
  /** A 2026-07-28 upstream has ended its request, and takes the answers in a new one. */
  | { questions: Questions; requestState?: string | undefined; heldAs?: undefined }
  /** A handshake upstream's request is still open, and is held under this id. */
  | { questions: Questions; heldAs: string };

/** The downstream request that waits for the next step, and receives progress and log messages meanwhile. */
export interface Downstream {
  readonly signal: AbortSignal;
  progress(done: number, total?: number, message?: string): void;
  log(level: LogLevel, data: unknown, logger?: string): void;
  defer(cleanUp: () => void): void;
}

interface OpenQuestion {
  readonly question: Question;
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** An upstream has this long to end a call whose question has been refused. */
const WIND_DOWN_MS = 1000;
const DELIVERED: Step = { failure: "has answered this call already" };
const RESERVED_META = /^io\.modelcontextprotocol\/(serverInfo|related-task)$/;

/**
 * One request to an upstream. It is sent once, and stays open while the gateway's handler is rerun for each question.
 */
export class UpstreamCall implements ActiveCall {
  readonly label: string;
  readonly takesQuestions: boolean;
  /** This promise resolves when the call no longer waits for an answer from the caller. */
  readonly ended: Promise<void>;
  readonly #settings: Settings;
  readonly #cancellation = new Cancellation();
  readonly #questions = new Map<string, OpenQuestion>();
  #id: string | undefined;
  #pool: Pool | undefined;
  #connection: Connection | undefined;
  /** The reply counts toward memory until the handler that gets it has ended. */
  #reply: IncomingReply | undefined;
  #waiting: { downstream: Downstream; resolve(step: Step): void } | undefined;
  #last: Step | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #askedAt = 0;
  #asked = 0;
  #isGivenUp = false;
  #end = (): void => {};

  constructor(settings: Settings, { method, params, kinds }: UpstreamRequest) {
    this.#settings = settings;
    this.label = `${method} ${params.name}`;
    this.takesQuestions = kinds.length > 0;
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
  }

  /** A call is held under this id while its caller is asked. */
  get id(): string {
    this.#id ??= crypto.randomUUID();
    return this.#id;
  }

  start(request: UpstreamRequest, downstream: Downstream): Promise<Step> {
    const next = this.#next(downstream);
    void this.#run(request);
    return next;
  }

  resume(answers: Answers, downstream: Downstream): Promise<Step> {
    for (const [key, answer] of Object.entries(answers)) {
      this.#questions.get(key)?.resolve(answer);
      this.#questions.delete(key);
    }
    return this.#next(downstream);
  }

  ask(question: Question, withdrawn: AbortSignal): Promise<unknown> {
    this.#pool?.markAsAsking(this);
    if (this.#isGivenUp) throw new Error("The caller is gone");
    return new Promise((resolve, reject) => {
      const key = `question-${++this.#asked}`;
      this.#questions.set(key, { question, resolve, reject });
      withdrawn.addEventListener("abort", () => this.#questions.delete(key) && reject(withdrawn.reason));
      this.#deliverStep();
    });
  }

  log(level: LogLevel, data: unknown, logger?: string): void {
    this.#waiting?.downstream.log(level, data, logger);
  }

  progress(done: number, total?: number, message?: string): void {
    this.#restartTimeout();
    this.#waiting?.downstream.progress(done, total, message);
  }

  keepAlive(): void {
    this.#restartTimeout();
  }

  /** Shortens the wait for an answer, so that a caller who never gives one does not hold up the other calls. */
  shortenWait(): void {
    if (this.#waiting || this.#last || this.#isGivenUp) return;
    const { timeoutMs, answerTimeoutMs } = this.#settings;
    const leftMs = (limitMs: number): number => Math.max(0, this.#askedAt + limitMs - performance.now());
    this.#after(leftMs(Math.min(timeoutMs / 2, answerTimeoutMs)), () => {
      if (this.#pool?.isContended) this.giveUp();
      else this.#after(leftMs(answerTimeoutMs), () => this.giveUp());
    });
  }

  /** Rejects the open questions. The upstream then ends the call itself, so its connection is known to be free. */
  giveUp(): void {
    this.#end();
    this.#reply?.release();
    if (this.#last || this.#isGivenUp) return;
    this.#isGivenUp = true;
    this.#refuseQuestions();
    this.#after(WIND_DOWN_MS, () => this.fail(new Failure("got no answer")));
  }

  fail(failure: Failure): void {
    this.#finish(stepOf(failure));
    this.#cancellation.abort(failure);
  }

  #refuseQuestions(): void {
    for (const { reject } of this.#questions.values()) reject(new Error("The caller did not answer"));
    this.#questions.clear();
  }

  async #run(request: UpstreamRequest, mayRepeat = true): Promise<void> {
    try {
      this.#finish(stepOfResult(await this.#send(request)));
    } catch (error) {
      if (error instanceof ConnectionLost && mayRepeat) {
        this.#restartTimeout();
        await this.#run(request, false);
      } else if (error instanceof UpstreamError)
        this.#finish({ error: { code: error.code, message: error.message, data: error.data } });
      else this.#finish(stepOf(failureOf(error), this.#connection !== undefined && !isRefusal(error)));
    }
  }

  async #send(request: UpstreamRequest): Promise<Json> {
    const { method, params, headers, kinds, extensions, caller, turnKey, findPool } = request;
    const signal = this.#cancellation;
    const pool = findPool();
    this.#pool = pool;
    this.#connection = undefined;
    let connection = pool.tryAcquire(this);
    if (!connection) {
      connection = await pool.acquire(this, turnKey(), signal);
      this.#restartTimeout();
    }
    try {
      if (findPool() === pool) {
        this.#connection = connection;
        const capabilities = capabilitiesOf(kinds, extensions);
        const keep = (reply: IncomingReply): void => {
          this.#reply = reply;
        };
        // This class keeps the time limit itself, since the limit is paused while the caller is asked.
        return await connection.request(method, params, { signal, caller, headers, capabilities, keep, call: this });
      }
    } finally {
      pool.release(connection, this);
    }
    return this.#send(request);
  }

  #next(downstream: Downstream): Promise<Step> {
    const { signal } = downstream;
    const cancel = (): void => this.fail(new Failure("was told to cancel the call"));
    return new Promise<Step>((resolve) => {
      const deliver = (step: Step): void => {
        signal.removeEventListener("abort", cancel);
        resolve(step);
      };
      this.#waiting = { downstream, resolve: deliver };
      this.#restartTimeout();
      signal.addEventListener("abort", cancel);
      if (signal.aborted) cancel();
      this.#deliverStep();
    });
  }

  #restartTimeout(): void {
    if (this.#waiting && !this.#last) this.#after(this.#settings.timeoutMs, () => this.#timeOut());
  }

  #timeOut(): void {
    const { timeoutMs } = this.#settings;
    const problem = this.#connection
      ? `did not answer within ${timeoutMs} ms (timeoutMs). The call may have taken effect`
      : `was busy for ${timeoutMs} ms (timeoutMs, connections). The call was not sent`;
    this.fail(new Failure(problem));
  }

  /** Gives the next step to the waiting request, if there are both. */
  #deliverStep(): void {
    const waiting = this.#waiting;
    if (!waiting || (!this.#last && this.#questions.size === 0)) return;
    this.#waiting = undefined;
    if (this.#last) {
      clearTimeout(this.#timer);
      this.#end();
      const reply = this.#reply;
      waiting.downstream.defer(() => reply?.release());
      waiting.resolve(this.#last);
      // V8 can keep this call in the pool's sets until the next full garbage collection, so it lets go of its result.
      this.#reply = undefined;
      this.#last = DELIVERED;
      return;
    }
    const questions = Object.fromEntries(Array.from(this.#questions, ([key, { question }]) => [key, question]));
    waiting.resolve({ questions, heldAs: this.id });
    this.#askedAt = performance.now();
    this.#after(this.#settings.answerTimeoutMs, () => this.giveUp());
    if (this.#pool?.isContended) this.shortenWait();
  }

  #finish(step: Step): void {
    if (this.#last) return;
    this.#last = step;
    this.#refuseQuestions();
    // An upstream can stop waiting for an answer and return. That result is kept until the caller's answer arrives.
    if (!this.#waiting) {
      this.#after(this.#isGivenUp ? 0 : this.#settings.answerTimeoutMs, () => this.giveUp());
      this.#timer?.unref?.();
    }
    this.#deliverStep();
  }

  #after(ms: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}

function stepOfResult({ _meta, ...result }: Json): Step {
  const { resultType, inputRequests, requestState } = result;
  if (resultType === "input_required")
    return { questions: (inputRequests ?? {}) as Questions, requestState: (requestState ?? undefined) as string };
  const kept = withoutKeys(_meta, RESERVED_META);
  return { result: kept ? { ...result, _meta: kept } : result };
}

function stepOf(failure: Failure, mayHaveRun = false): Step {
  const warning = mayHaveRun ? ". The call may have taken effect" : "";
  return { failure: failure.message + warning, detail: describeCause(failure) };
}
