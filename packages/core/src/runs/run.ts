import type { Call } from "../dispatch/call.ts";
import { type Job, resultOfHandler } from "../items/item.ts";
import { checkResponse, type Question } from "../items/questions.ts";
import { errorResult } from "../items/tool.ts";
import type { ArgumentRules } from "../items/tool-input.ts";
import type { RunningItem } from "../items/wrappers.ts";
import { isRequestId } from "../jsonrpc/classify.ts";
import { progressMessage } from "../jsonrpc/message.ts";
import type { QuestionKind } from "../protocol/capabilities.ts";
import { metaOf } from "../protocol/envelope.ts";
import { Rejected } from "../protocol/errors.ts";
import { asResult, type MethodResult } from "../protocol/method-result.ts";
import { failureRejection } from "../protocol/rejections.ts";
import type { InputRequest, LogLevel } from "../protocol/types.ts";
import type { Entry } from "../registry/entry.ts";
import { type JsonObject, own, quote } from "../util/json.ts";
import { abortError, isAbort } from "../util/lazy-signal.ts";
import { ignore, isPromise, type MaybePromise, promised } from "../util/maybe-promise.ts";
import { afterThisTurn, type Timer } from "../util/timers.ts";
import { insideArounds } from "./around.ts";
import type { Asker, QueuedTask, Task, TaskStarter } from "./asker.ts";
import { canAsk, requestFor, takesTasks } from "./client-abilities.ts";
import { contextOf, type RunState } from "./handler-context.ts";
import { emptyMemory, type Memory, type Pending } from "./memory.ts";
import { Once } from "./once.ts";
import type { Recalled } from "./request-state.ts";
import { Round, type RoundOwner } from "./round.ts";

/** What runs need of their server. */
export interface RunServices {
  readonly questionRounds: number;
  readonly argumentRules: ArgumentRules;
  readonly startTask: TaskStarter;
  /** How this call's client is asked, unless the run has become a task. */
  askerOf(call: Call, key: string, memory: Memory): Asker;
  logLevelOf(call: Call): LogLevel | undefined;
}

/** What a request brought from earlier rounds. */
export interface Brought {
  readonly recalled?: Recalled;
  /** Answers that came with no state. */
  readonly unbound?: JsonObject;
}

/** How often a time limit that ran out during a commit is looked at again. */
const COMMIT_POLL_MS = 50;

/** Runs a handler for one request, in as many rounds as its questions take. */
export class Run implements RunState, RoundOwner {
  readonly call: Call;
  readonly #services: RunServices;
  readonly #entry: Entry;
  readonly #job: Job;
  readonly #unbound: JsonObject | undefined;
  /** The params as middleware left them, for later rounds. */
  readonly #params: string | undefined;
  #unusedState: Recalled | undefined;
  #memory: Memory | undefined;
  #once: Once | undefined;
  #round = new Round(this);
  #deadline: Timer | undefined;
  #highestProgress = -Infinity;
  #hasHandlerRun = false;
  #isQueued = false;
  #abandonReason: string | undefined;
  #task: Task | undefined;
  #taskStarted: Promise<void> | undefined;
  #resolve: (result: MethodResult) => void = ignore;
  #reject: (error: unknown) => void = ignore;

  constructor(services: RunServices, call: Call, entry: Entry, job: Job, brought?: Brought) {
    this.call = call;
    this.#services = services;
    this.#entry = entry;
    this.#job = job;
    this.#unusedState = brought?.recalled;
    this.#memory = brought?.recalled?.memory;
    this.#unbound = brought?.unbound;
    if (keepsParams(call, entry, job)) this.#params = JSON.stringify(call.params);
  }

  get round(): Round {
    return this.#round;
  }

  get memory(): Memory {
    this.#memory ??= emptyMemory();
    return this.#memory;
  }

  get once(): Once {
    this.#once ??= new Once(this.memory.values, this.#services.questionRounds, this.#task?.checkpoints);
    return this.#once;
  }

  get task(): Task | undefined {
    return this.#task;
  }

  get taskId(): string | undefined {
    return this.#task?.id;
  }

  get logLevel(): LogLevel | undefined {
    return this.#services.logLevelOf(this.call);
  }

  /** Gives the request's result. A handler that awaits nothing is answered without yielding. */
  start(): MaybePromise<MethodResult> {
    return this.#play((round) => this.#begin(round, this.call.params));
  }

  /** The same, for arguments that are being validated already. */
  startAfter(validating: PromiseLike<unknown>): MaybePromise<MethodResult> {
    return this.#play((round) => this.#prepare(round, validating));
  }

  /** The same, for a handler that has been called already. */
  takeOver(result: MaybePromise<MethodResult>): MaybePromise<MethodResult> {
    this.#hasHandlerRun = true;
    return this.#play((round) => this.#acceptOnceSettled(round, result));
  }

  #play(first: (round: Round) => MaybePromise<MethodResult>): MaybePromise<MethodResult> {
    const round = this.#round;
    let returned: MaybePromise<MethodResult>;
    try {
      returned = first(round);
      if (!isPromise(returned) && !round.hasCleanUps) {
        round.isOver = true;
        return returned;
      }
    } catch (error) {
      returned = Promise.reject(error);
    }
    return new Promise((resolve, reject) => {
      this.#resolve = resolve;
      this.#reject = reject;
      this.#follow(returned);
      this.call.onEnd(() => this.#task || this.#abandon(this.call.abortReason ?? "The request was answered"));
    });
  }

  /** Runs the handler for a task that began elsewhere. The task is told how that ends. */
  resume(task: Task, memory: Memory): void {
    this.#memory = memory;
    this.#task = task;
    this.#taskStarted = Promise.resolve();
    task.onStop = (reason) => this.#abandon(reason);
    this.#follow(promised(() => this.#begin(this.#round, this.call.params)));
  }

  canAsk(kind: QuestionKind): boolean {
    return canAsk(this.call, kind);
  }

  requestFor(question: Question<unknown>): InputRequest {
    return requestFor(this.call, question);
  }

  takeUnboundAnswer({ unbound, key, request }: Question<unknown>): JsonObject | undefined {
    const response = unbound ? own(this.#unbound, key) : undefined;
    if (response === undefined || request === undefined) return undefined;
    delete this.#unbound?.[key];
    return checkResponse(request.method, key, response);
  }

  reportLate(error: unknown): void {
    if (!isAbort(error)) this.call.explain(error);
  }

  progress(done: number, total?: number, message?: string): void {
    if (!Number.isFinite(done) || done <= this.#highestProgress) return;
    this.#highestProgress = done;
    const known = Number.isFinite(total) ? total : undefined;
    const progressToken = metaOf(this.call.params)?.progressToken;
    if (this.#task) this.#task.describe(message ?? (known === undefined ? `${done}` : `${done} of ${known}`));
    else if (isRequestId(progressToken)) {
      const shown = this.call.revision.progressMessages ? message : undefined;
      this.call.send(progressMessage(progressToken, done, known, shown));
    }
  }

  async startTask(): Promise<void> {
    const policy = this.#job.task;
    if (policy === undefined) throw new TypeError("ctx.startTask() is for a tool with task: { asksFirst: true }");
    if (!takesTasks(this.call, policy) || this.call.peer.mustHandOver || this.#abandonReason !== undefined) return;
    const request = {
      call: this.call,
      entry: this.#entry,
      policy,
      params: () => this.#freshParams(),
      memory: () => this.memory,
    };
    this.#taskStarted ??= this.#services.startTask(request).then(
      (task) => this.#becomeTask(task),
      (error: unknown) => this.#round.interrupt({ kind: "threw", error }, "The task could not be started"),
    );
    await this.#taskStarted;
  }

  /** Starts a round: validates the arguments, does what must come before the handler, and calls it. */
  #begin(round: Round, params: JsonObject): MaybePromise<MethodResult> {
    const args = this.#job.validate(params, this.#services.argumentRules, this.call);
    if (isPromise(args) || this.#unusedState || this.#job.task?.asksFirst === false) return this.#prepare(round, args);
    return this.#handle(round, args);
  }

  async #prepare(round: Round, validating: unknown): Promise<MethodResult> {
    const args = await validating;
    const state = this.#unusedState;
    this.#unusedState = undefined;
    if (!round.isStopped) await state?.use();
    if (!round.isStopped && this.#job.task?.asksFirst === false) await this.startTask();
    if (!round.isStopped) return this.#handle(round, args);
    if (!this.#isQueued) await state?.release();
    throw abortError(this.#abandonReason);
  }

  #handle(round: Round, args: unknown): MaybePromise<MethodResult> {
    this.#hasHandlerRun = true;
    return this.#entry.enclosure.arounds.length === 0 ? this.#callHandler(round, args) : this.#wrap(round, args);
  }

  async #wrap(round: Round, args: unknown): Promise<MethodResult> {
    const { item, enclosure } = this.#entry;
    const running = { kind: item.kind, name: this.#job.key, definition: item.definition } as RunningItem;
    const wrapped = { call: this.call, owner: this, round, arounds: enclosure.arounds, item: running, args };
    round.isWrapped = true;
    // Watching has a cost, and no cancellation can come within this turn.
    const callOff = afterThisTurn(() => this.call.watchCancellation());
    try {
      return await insideArounds(wrapped, () => {
        // An `around` that retries gets nowhere while the handler waits for `ctx.once`.
        if (this.#once?.hasWaitingWork) throw abortError(undefined);
        return this.#callHandler(round, args);
      });
    } catch (error) {
      if (round.isStopped || !this.#once?.hasWaitingWork) throw error;
      this.reportLate(error);
    } finally {
      if (!this.#once?.hasWaitingWork) callOff();
    }
    await this.#once.doWaitingWork(wrapped);
    return {};
  }

  #callHandler(round: Round, args: unknown): MaybePromise<MethodResult> {
    round.closeQuestions();
    return this.#acceptOnceSettled(round, resultOfHandler(this.#job, args, contextOf(this, round), this.call.revision));
  }

  #acceptOnceSettled(round: Round, result: MaybePromise<MethodResult>): MaybePromise<MethodResult> {
    return isPromise(result) ? result.then((settled) => this.#accept(round, settled)) : this.#accept(round, result);
  }

  /** A promise is truthy, so a question that was not awaited would pass for a yes, and never be noticed. */
  #accept(round: Round, result: MethodResult): MethodResult {
    if (this.#once?.hasWaitingWork || !round.closeQuestions() || round.isStopped) return result;
    throw new TypeError(
      `${quote(this.#job.key)} returned before its question was answered. Await ctx.confirm, ctx.elicit and their kin`,
    );
  }

  #follow(returned: MaybePromise<MethodResult>): void {
    this.#deadline ??= this.#limitTime(this.#job.timeoutMs);
    this.#round.follow(returned, (ending) => {
      if (ending.kind !== "remembered") this.#clearDeadline();
      if (ending.kind === "threw") this.#deliverError(ending.error);
      else if ("result" in ending) this.#deliver(ending.result);
      else
        this.#goOn(ending.kind === "asked" ? ending.questions : undefined).catch((error) => this.#deliverError(error));
    });
  }

  /** Plays another round, once there is something for the handler to go on with. */
  async #goOn(questions: readonly Pending[] | undefined): Promise<void> {
    const inputRequired = questions && (await this.#ask(questions));
    if (inputRequired) return this.#deliver(inputRequired);
    if (this.#abandonReason !== undefined) throw abortError(this.#abandonReason);
    const round = new Round(this);
    const params = this.#freshParams();
    this.#round = round;
    this.#follow(promised(() => this.#begin(round, params)));
  }

  #freshParams(): JsonObject {
    return this.#params ? JSON.parse(this.#params) : this.call.originalParams();
  }

  /** Takes the answers into memory. Returns a result if the questions go to the client in that instead. */
  async #ask(questions: readonly Pending[]): Promise<MethodResult | undefined> {
    const { questionRounds } = this.#services;
    const { memory } = this;
    if (this.#abandonReason !== undefined) return undefined;
    if (++memory.rounds > questionRounds) {
      throw new Rejected(
        failureRejection(`The call asked more than ${questionRounds} rounds of questions (limits.questionRounds)`),
      );
    }
    const answers = await (this.#task ?? this.#services.askerOf(this.call, this.#job.key, memory)).ask(
      questions,
      memory,
    );
    if (!Array.isArray(answers)) return answers;
    for (const [id, response] of answers) memory.answers.set(id, response);
    this.#once?.forgetFailures();
    return undefined;
  }

  #limitTime(ms: number | undefined): Timer | undefined {
    if (ms === undefined) return undefined;
    return setTimeout(() => {
      const message = `${this.#job.key} did not finish within ${this.#job.timeoutMs} ms (its timeoutMs)`;
      // A failure must not be reported for writes that are being committed.
      if (this.#round.isCommitting || this.#round.isOver) this.#deadline = this.#limitTime(COMMIT_POLL_MS);
      else this.#round.interrupt({ kind: "timed-out", result: errorResult(message) }, message);
    }, ms);
  }

  #clearDeadline(): void {
    if (this.#deadline !== undefined) clearTimeout(this.#deadline);
    this.#deadline = undefined;
  }

  #deliver(result: MethodResult): void {
    if (this.#task) this.#task.complete(asResult(result));
    else this.#resolve(result);
  }

  #deliverError(error: unknown): void {
    const result = this.#job.resultOfError?.(error);
    if (result) this.#deliver(result);
    else if (this.#task === undefined) this.#reject(this.#hasHandlerRun ? notRetryable(error) : error);
    else if (this.#abandonReason === undefined || !isAbort(error)) this.#task.fail(this.call.explain(error));
  }

  /** Nobody wants the result any more. The handler is aborted, and middleware still sees how it ends. */
  #abandon(reason: string): void {
    this.#abandonReason = reason;
    this.#clearDeadline();
    if (!this.#round.isOver) this.#round.stop(reason);
  }

  #becomeTask(task: Task | QueuedTask): void {
    if (this.#abandonReason !== undefined || this.#round.isOver) {
      task.stop(failureRejection("The request ended before the task began"));
      return;
    }
    if (!("ended" in task)) {
      this.#isQueued = true;
      this.#round.interrupt({ kind: "returned", result: task.handle }, "The handler starts again as a durable task");
      return;
    }
    const membership = this.call.peer.inFlight.tasks.add(task);
    this.call.hosting.waitUntil(task.ended);
    this.call.taskEnded = task.ended.then(() => membership.end());
    this.#task = task;
    task.onStop = (reason) => this.#abandon(reason);
    this.#resolve(task.handle);
  }
}

/** Whether a later round could follow within the request, and would need the params as middleware left them. */
export function keepsParams({ client }: Call, { enclosure }: Entry, job: Job): boolean {
  return enclosure.middleware.length > 0 && Boolean(job.task || client.session || enclosure.arounds.length > 0);
}

/** A 503 tells proxies that nothing was done, which is no longer so once a handler has run. */
function notRetryable(error: unknown): unknown {
  const isUnavailable = error instanceof Rejected && error.rejection.reason === "unavailable";
  return isUnavailable ? new Rejected(failureRejection(error.message)) : error;
}
