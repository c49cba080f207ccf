import type { Call } from "../dispatch/call.ts";
import { throughMiddleware } from "../dispatch/middleware.ts";
import type { Runnable } from "../items/item.ts";
import { requireMirrors } from "../items/tool-input.ts";
import { tasksRequired } from "../protocol/capabilities.ts";
import { asResult, isToolError, type MethodResult, Serialized } from "../protocol/method-result.ts";
import { failureRejection } from "../protocol/rejections.ts";
import type { Result } from "../protocol/types.ts";
import { requireScopes } from "../registry/access.ts";
import { type Entry, runningItemOf } from "../registry/entry.ts";
import { abortError, isAbort } from "../util/abort.ts";
import type { JsonObject } from "../util/json.ts";
import { ignore, isPromise, type MaybePromise, promised } from "../util/maybe-promise.ts";
import { type ArgumentServices, CallArguments } from "./arguments.ts";
import { type BeforeRun, BeforeRunView } from "./before-run.ts";
import type { Charge, Meter } from "./meter.ts";
import type { ReplayState } from "./replay-state.ts";
import { isRetry, type Retry } from "./request-state.ts";
import type { Round } from "./round.ts";
import { Run, type RunServices, type RunSteps } from "./run.ts";
import { type Task, type TaskMode, type TaskOffer, type TaskRunner, TaskView } from "./task.ts";

/** What the pipeline needs of its server. */
export interface PipelineServices extends RunServices, ArgumentServices {
  readonly taskRunners: readonly TaskRunner[];
  readonly beforeRun: readonly BeforeRun[];
  readonly meters: readonly Meter[];
}

/**
 * The life of one call to a tool, a prompt or a resource. The dispatcher has admitted the call, loaded its context and
 * found its item, and it reports how the call ends. The steps between are the methods below, in their order.
 *
 * A call takes the same steps whether it is answered at once, over several rounds of questions, or as a task. Only a step
 * that has to wait returns a promise, so a call that awaits nothing is answered without yielding.
 */
export class Pipeline implements RunSteps {
  readonly entry: Entry;
  readonly runnable: Runnable;
  readonly #services: PipelineServices;
  readonly #call: Call;
  readonly #args: CallArguments;
  /** The task runner, if the call is to become a task. */
  #taskRunner: TaskRunner | undefined;
  /** The task whose handle is on its way out through the middleware, and the run that asked for it. */
  #offered: { readonly offer: TaskOffer; readonly run: Run } | undefined;
  #retry: Retry | undefined;
  /** The call's place in its quotas. It is kept, since middleware can run the handler again. */
  #charge: Promise<Charge> | undefined;

  constructor(services: PipelineServices, call: Call, entry: Entry, runnable: Runnable, args?: CallArguments) {
    this.#services = services;
    this.#call = call;
    call.entry = entry;
    this.entry = entry;
    this.runnable = runnable;
    this.#args = args ?? new CallArguments(services, call, entry, runnable);
  }

  /** Takes the call through steps 1 to 9. Steps 5 to 8 happen inside the middleware of step 4. */
  serve(): MaybePromise<MethodResult> {
    this.#checkAccess();
    const mode = this.#chooseMode();
    // Step 3: the arguments are repaired and validated now, so that middleware judges what the handler will get.
    const settling = this.#args.settle();
    const result = isPromise(settling) ? settling.then(() => this.#applyMiddleware(mode)) : this.#applyMiddleware(mode);
    return this.#taskRunner || isRetry(this.#call) ? this.#finish(result) : result;
  }

  /** Step 1: the caller needs the item's scopes. An item that is not `visible` to them was never found. */
  #checkAccess(): void {
    const call = this.#call;
    const { entry, runnable } = this;
    requireScopes(entry, call);
    if (runnable.headerParams?.length) requireMirrors(runnable.headerParams, call.params.arguments, call);
  }

  /** Step 2: a call to a tool with `task` becomes a task if the client supports tasks and the host can run them. */
  #chooseMode(): TaskMode {
    const policy = this.runnable.task;
    const runner = policy && this.#services.taskRunners[0];
    const mode = runner ? runner.modeOf(this.#call, policy) : "inline";
    if (mode === "task") this.#taskRunner = runner;
    return mode;
  }

  /** Step 4: middleware wraps all that follows. Whenever it has changed the arguments, they are settled again. */
  #applyMiddleware(mode: TaskMode): MaybePromise<MethodResult> {
    const call = this.#call;
    const chain = this.entry.inherited.middleware;
    if (call.isOver) throw abortError(call.abortReason);
    if (chain.length === 0) return this.#run(mode);
    // A durable task's middleware runs again on a worker, which has only the headers that were saved for it.
    if (this.#taskRunner) call.headersRead = new Set();
    return throughMiddleware(
      call,
      chain,
      () => this.#run(mode),
      call.ctx,
      () => this.#args.settleIfChanged(),
    );
  }

  /** Step 5: a `Run` plays rounds until the handler has a result. A retry brings the answers of earlier requests. */
  #run(mode: TaskMode): MaybePromise<MethodResult> {
    const { requestStates } = this.#services;
    const call = this.#call;
    if (mode === "refused") throw tasksRequired(`the tool ${this.runnable.key}`);
    if (!isRetry(call)) return new Run(this.#services, this, call).start();
    return requestStates.recall(call, this.runnable.key).then(async (retry) => {
      this.#retry = retry;
      if (retry.replay) call.callId = retry.replay.callId;
      return uncached(await new Run(this.#services, this, call, retry).start());
    });
  }

  /** Step 6: each round gets arguments of its own, since a handler may change them. Invalid ones throw here. */
  playRound(run: Run, round: Round): MaybePromise<MethodResult> {
    const args = this.#args.take();
    const needsPreparing = this.#retry || this.#taskRunner || this.#hasQuota || this.#services.beforeRun.length > 0;
    if (!needsPreparing && !isPromise(args)) return this.#callHandler(run, round, args);
    return this.#prepare(run, round, args).then((ready) => this.#callHandler(run, round, ready));
  }

  /**
   * Step 7: a retry's state is marked as used, the call is counted toward its quotas, extensions' `beforeRun` hooks run,
   * and a task is offered if it starts ahead of its handler.
   */
  async #prepare(run: Run, round: Round, taking: MaybePromise<unknown>): Promise<unknown> {
    let args = await taking;
    if (!round.isAborted && this.#retry) await this.#retry.markUsed?.();
    if (!round.isAborted && this.#hasQuota)
      this.#charge ??= this.#services.meters[0]?.charge(run.call, this.entry, run.replay);
    const charge = this.#charge && (await this.#charge);
    const item = runningItemOf(this.entry, this.runnable.key);
    for (const { id, call } of this.#services.beforeRun) {
      // A hook may end the round, and the retry must then find that it has been counted.
      charge?.note(run.replay);
      if (item.kind === "tool" && !round.isAborted)
        args = (await call(args, new BeforeRunView(id, run, round, item))) ?? args;
    }
    if (round.isAborted) return args;
    charge?.use();
    charge?.note(run.replay);
    if (this.runnable.task?.asksFirst === false) await this.offerTask(run, round);
    return args;
  }

  get #hasQuota(): boolean {
    return this.runnable.quota !== undefined || this.entry.inherited.quotas.length > 0;
  }

  /** Step 8: the handler runs inside its `around`s, and what it returns is checked and fitted to the client's revision. */
  #callHandler(run: Run, round: Round, args: unknown): MaybePromise<MethodResult> {
    if (round.isAborted) throw abortError(undefined);
    run.call.hasRun = true;
    if (this.entry.inherited.arounds.length === 0) return run.callHandler(round, args);
    return run.callHandlerInsideArounds(round, args);
  }

  /** Answers the request with a task's handle. Nothing is stored until the middleware has let that handle through. */
  async offerTask(run: Run, round: Round): Promise<void> {
    const { entry, runnable } = this;
    const offer = runnable.task && this.#taskRunner?.offer(this.#call, entry, runnable.task);
    if (offer === undefined) return;
    this.#offered = { offer, run };
    if (runnable.task?.asksFirst && !offer.isQueued) return run.suspend(offer.handle);
    round.interrupt({ kind: "returned", result: offer.handle }, "The handler starts again as a task");
  }

  /**
   * Step 9: the task that was offered starts. If a retry fails before its handler has run, its state can be used again.
   */
  async #finish(serving: MaybePromise<MethodResult>): Promise<MethodResult> {
    try {
      const result = await serving;
      if (this.#offered && asResult(result).resultType === "task") await this.#startTask(this.#offered);
      return result;
    } catch (error) {
      if (!this.#call.hasRun) await this.#retry?.release?.();
      throw error;
    }
  }

  /** Stores the task and, unless it was queued for a worker, begins its work in this process. */
  async #startTask({ offer, run }: { offer: TaskOffer; run: Run }): Promise<void> {
    const call = this.#call;
    if (call.isOver) throw abortError(call.abortReason);
    const { beforeMiddleware } = this.#args;
    const task = await offer.start({ params: this.#args.params(), beforeMiddleware, replay: run.replay });
    call.startedTaskId = offer.handle.taskId as string;
    if (call.isOver) {
      task.stop(failureRejection("The request ended before the task began"));
      throw abortError(call.abortReason);
    }
    if (!("ended" in task)) return;
    call.keepFor(task);
    const pipeline = new Pipeline(this.#services, call.forTask(task.id), this.entry, this.runnable, this.#args);
    pipeline.serveTask(task, run.replay, beforeMiddleware, run.isSuspended ? run : undefined);
  }

  /**
   * Step 10: a task's work passes through the middleware again, here or on a worker, so that its result is treated as an
   * inline one is. The middleware sees the arguments that it first saw, and the handler gets them as it then left them.
   * `beforeMiddleware` is undefined for a task that was stored without what middleware needs.
   */
  serveTask(task: Task, replay: ReplayState, beforeMiddleware: JsonObject | undefined, suspended?: Run): void {
    const call = this.#call;
    const { entry, runnable } = this;
    const chain = beforeMiddleware ? entry.inherited.middleware : [];
    // The handler of a task that has ended or moved may never settle, so `next()` rejects then, and middleware can
    // clean up.
    const ended = task.ended.then(() => Promise.reject(abortError(call.abortReason)));
    ended.catch(ignore);
    const work = (): MaybePromise<MethodResult> => {
      const result = suspended?.isSuspended
        ? suspended.resume()
        : new Run(this.#services, this, call, { replay, task }).start();
      return Promise.race([result, ended]);
    };
    const complete = (result: Result): void =>
      task.complete(result, isToolError(result) && !call.hasReachedHandler && !call.hasInvalidArguments);
    task.onStop = (reason) => call.cancel(reason);
    suspended?.moveTo(call, task);
    promised(() =>
      chain.length === 0 ? work() : throughMiddleware(call, chain, work, new TaskView(call, beforeMiddleware ?? {})),
    )
      .then((served) => finalResultOf(call.withinBudget(served)))
      .then(complete, (error: unknown) => {
        const result = runnable.resultOfError?.(error);
        if (result) complete(asResult(call.withinBudget(result)));
        else if (!call.isOver || !isAbort(error)) task.fail(call.explain(error));
      })
      .finally(() => call.close());
  }
}

/** A cache that kept a request's handle gives it again around the task's work, which then never runs. */
function finalResultOf(served: MethodResult): Result {
  const result = asResult(served);
  if (result.resultType !== "task") return result;
  throw new TypeError("Middleware gave a task's handle as its result. A cache must call next() when ctx.taskId is set");
}

/** Marks a result as not cacheable, since it depends on answers that another request would not have. */
function uncached(result: MethodResult): MethodResult {
  const hasHints = result instanceof Serialized ? result.fields.includes("cacheScope") : "cacheScope" in result;
  return hasHints ? { ...asResult(result), ttlMs: 0, cacheScope: "private" } : result;
}
