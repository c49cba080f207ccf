import type { LoggingLevel } from "@modelcontextprotocol/client";
import {
  CLIENT_CAPABILITIES_META_KEY,
  LOG_LEVEL_META_KEY,
  ProtocolError,
  type RequestOptions,
  SdkHttpError,
  type Tool,
} from "@modelcontextprotocol/client";
import type { QuestionKind } from "@tripod-mcp/core";
import { MAX_DELAY_MS } from "@tripod-mcp/core/toolkit";
import { type ActiveCall, type Connection, STREAM_ENDED } from "./connection.ts";
import { describeCause, Failure, failureOf } from "./failure.ts";
import type { Settings } from "./options.ts";
import type { Pool } from "./pool.ts";
import { type Answers, capabilitiesOf, type Json, type Questions } from "./questions.ts";

export interface UpstreamRequest {
  readonly method: "tools/call" | "prompts/get" | "resources/read";
  readonly params: Json;
  /** The kinds of elicitation, sampling and roots requests that the caller can answer. */
  readonly kinds: readonly QuestionKind[];
  /** A tool call carries the tool's definition, whose schema says which arguments are mirrored in headers. */
  readonly tool?: Tool;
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
  log(level: LoggingLevel, data: unknown, logger?: string): void;
}

interface OpenQuestion {
  readonly question: Questions[string];
  resolve(answer: unknown): void;
  reject(error: Error): void;
}

/** An upstream has this long to end a call whose question has been refused. */
const WIND_DOWN_MS = 1000;
const RESERVED_META = /^io\.modelcontextprotocol\/(serverInfo|related-task)$/;

/**
 * One request to an upstream. It is sent once, and stays open while the gateway's handler is rerun for each question.
 */
export class UpstreamCall implements ActiveCall {
  readonly id = crypto.randomUUID();
  readonly label: string;
  readonly takesQuestions: boolean;
  /** This promise resolves when the call no longer waits for an answer from the caller. */
  readonly ended: Promise<void>;
  readonly #settings: Settings;
  readonly #pool: Pool;
  readonly #abort = new AbortController();
  readonly #questions = new Map<string, OpenQuestion>();
  #connection: Connection | undefined;
  #waiting: { downstream: Downstream; resolve(step: Step): void } | undefined;
  #last: Step | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #askedAt = 0;
  #asked = 0;
  #isGivenUp = false;
  #end = (): void => {};

  constructor(settings: Settings, pool: Pool, { method, params, kinds }: UpstreamRequest) {
    this.#settings = settings;
    this.#pool = pool;
    this.label = `${method} ${params.name}`;
    this.takesQuestions = kinds.length > 0;
    this.ended = new Promise((resolve) => {
      this.#end = resolve;
    });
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

  ask(question: Questions[string], withdrawn: AbortSignal): Promise<unknown> {
    this.#pool.markAsAsking(this);
    if (this.#isGivenUp) throw new Error("The caller is gone");
    return new Promise((resolve, reject) => {
      const key = `question-${++this.#asked}`;
      this.#questions.set(key, { question, resolve, reject });
      withdrawn.addEventListener("abort", () => this.#questions.delete(key));
      this.#deliverStep();
    });
  }

  log(level: LoggingLevel, data: unknown, logger?: string): void {
    this.#waiting?.downstream.log(level, data, logger);
  }

  /** Shortens the wait for an answer, so that a caller who never gives one does not hold up the other calls. */
  shortenWait(): void {
    if (this.#waiting || this.#last || this.#isGivenUp) return;
    const { timeoutMs, answerTimeoutMs } = this.#settings;
    const leftMs = (limitMs: number): number => Math.max(0, this.#askedAt + limitMs - performance.now());
    this.#after(leftMs(Math.min(timeoutMs / 2, answerTimeoutMs)), () => {
      if (this.#pool.isContended) this.giveUp();
      else this.#after(leftMs(answerTimeoutMs), () => this.giveUp());
    });
  }

  /** Rejects the open questions. The upstream then ends the call itself, so its connection is known to be free. */
  giveUp(): void {
    this.#end();
    if (this.#last || this.#isGivenUp) return;
    this.#isGivenUp = true;
    this.#refuseQuestions();
    this.#after(WIND_DOWN_MS, () => this.fail(new Failure("got no answer")));
  }

  fail(failure: Failure): void {
    this.#finish(stepOf(failure));
    this.#refuseQuestions();
    this.#abort.abort(failure);
  }

  #refuseQuestions(): void {
    for (const { reject } of this.#questions.values()) reject(new Error("The caller did not answer"));
    this.#questions.clear();
  }

  async #run(request: UpstreamRequest): Promise<void> {
    const { signal } = this.#abort;
    try {
      this.#connection = await this.#pool.acquire(this, signal);
      this.#restartTimeout();
      const { _meta = {}, ...result } = (await this.#send(this.#connection, request)) as Json;
      const meta = Object.entries(_meta as Json).filter(([key]) => !RESERVED_META.test(key));
      this.#finish(
        result.resultType === "input_required"
          ? { questions: (result.inputRequests ?? {}) as Questions, requestState: result.requestState as string }
          : { result: { ...result, _meta: meta.length > 0 ? Object.fromEntries(meta) : undefined } },
      );
    } catch (error) {
      const connection = this.#connection;
      const isAnswered = error instanceof ProtocolError && error.data !== STREAM_ENDED;
      const isRefused = error instanceof SdkHttpError && error.status < 500;
      const mayHaveRun = connection !== undefined && !isAnswered && !isRefused && !isUnreached(error);
      if (mayHaveRun) connection.hasStrayCall = true;
      // Servers answer 400 or 404 for a session that they have lost.
      if (connection && !connection.isModern && isRefused && [400, 404].includes(error.status))
        this.#pool.reset(connection);
      if (isAnswered) this.#finish({ error: { code: error.code, message: error.message, data: error.data } });
      else this.#finish(stepOf(failureOf(error), mayHaveRun));
    }
    if (this.#connection) this.#pool.release(this.#connection, this);
  }

  #send({ client, isModern }: Connection, { method, params, kinds, tool }: UpstreamRequest): Promise<unknown> {
    const envelope = { [CLIENT_CAPABILITIES_META_KEY]: capabilitiesOf(kinds), [LOG_LEVEL_META_KEY]: "debug" };
    const sent = isModern ? { ...params, _meta: { ...(params._meta as Json), ...envelope } } : params;
    const options: RequestOptions = {
      signal: this.#abort.signal,
      // This class keeps the time limit itself, since the limit is paused while the caller is asked.
      timeout: MAX_DELAY_MS,
      allowInputRequired: true,
      onprogress: ({ progress, total, message }) => {
        this.#restartTimeout();
        this.#waiting?.downstream.progress(progress, total, message);
      },
    };
    // The client never sends a call a second time if it is given the tool's definition.
    if (tool) return client.callTool(sent as { name: string }, { ...options, toolDefinition: tool });
    return client.request({ method, params: sent }, options);
  }

  #next(downstream: Downstream): Promise<Step> {
    const { signal } = downstream;
    const cancel = (): void => this.fail(new Failure("was told to cancel the call"));
    return new Promise<Step>((resolve) => {
      this.#waiting = { downstream, resolve };
      this.#restartTimeout();
      if (signal.aborted) cancel();
      signal.addEventListener("abort", cancel);
      this.#deliverStep();
    }).finally(() => signal.removeEventListener("abort", cancel));
  }

  #restartTimeout(): void {
    if (!this.#waiting || this.#last) return;
    const { timeoutMs } = this.#settings;
    this.#after(timeoutMs, () => {
      const problem = this.#connection
        ? `did not answer within ${timeoutMs} ms (timeoutMs). The call may have taken effect`
        : `was busy for ${timeoutMs} ms (timeoutMs, connections). The call was not sent`;
      this.fail(new Failure(problem));
    });
  }

  /** Gives the next step to the waiting request, if there are both. */
  #deliverStep(): void {
    const waiting = this.#waiting;
    if (!waiting || (!this.#last && this.#questions.size === 0)) return;
    this.#waiting = undefined;
    if (this.#last) {
      clearTimeout(this.#timer);
      this.#end();
      waiting.resolve(this.#last);
      return;
    }
    const questions = Object.fromEntries(Array.from(this.#questions, ([key, { question }]) => [key, question]));
    waiting.resolve({ questions, heldAs: this.id });
    this.#askedAt = performance.now();
    this.#after(this.#settings.answerTimeoutMs, () => this.giveUp());
    if (this.#pool.isContended) this.shortenWait();
  }

  #finish(step: Step): void {
    if (this.#last) return;
    this.#last = step;
    // An upstream can stop waiting for an answer and return. That result is kept until the caller's answer arrives.
    if (!this.#waiting) this.#after(this.#isGivenUp ? 0 : this.#settings.answerTimeoutMs, this.#end);
    this.#timer?.unref?.();
    this.#deliverStep();
  }

  #after(ms: number, act: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(act, ms);
  }
}

/** Whether `fetch` failed before it could send anything. */
function isUnreached(error: unknown): boolean {
  return ["ECONNREFUSED", "ENOTFOUND"].includes(Object(Object(error).cause).code);
}

function stepOf(failure: Failure, mayHaveRun = false): Step {
  const warning = mayHaveRun ? ". The call may have taken effect" : "";
  return { failure: failure.message + warning, detail: describeCause(failure) };
}
