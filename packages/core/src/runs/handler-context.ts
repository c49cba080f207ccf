import type { Call } from "../dispatch/call.ts";
import { RequestView } from "../dispatch/request-view.ts";
import type { Context, FormQuestion, UrlQuestion } from "../items/context.ts";
import {
  confirmation,
  formQuestion,
  type Question,
  rootsQuestion,
  samplingQuestion,
  urlQuestion,
} from "../items/questions.ts";
import { isRequestId } from "../jsonrpc/classify.ts";
import { notificationMessage, progressMessage } from "../jsonrpc/message.ts";
import { metaOf } from "../protocol/envelope.ts";
import { LOG_LEVELS, type LogLevel } from "../protocol/types.ts";
import { isObject } from "../util/json.ts";
import { never, promised } from "../util/maybe-promise.ts";
import { NO_LOCALS } from "./around.ts";
import { canAsk } from "./client-abilities.ts";
import type { Once } from "./once.ts";
import type { ReplayState } from "./replay-state.ts";
import type { Round } from "./round.ts";
import type { Task } from "./task.ts";

/** The part of a `Run` that a `ctx` uses. It lasts through all the rounds of a request. */
export interface RunState {
  readonly call: Call;
  readonly replay: ReplayState;
  readonly once: Once;
  readonly task: Task | undefined;
  readonly logLevel: LogLevel | undefined;
  /** Progress may only rise, although each round starts the handler from its first line. */
  highestProgress: number;
  startTask(round: Round): Promise<void>;
}

/** The `ctx` of one round. Each function comes from a getter, so that it can be destructured. */
export class HandlerContext extends RequestView implements Context {
  readonly #run: RunState;
  readonly #round: Round;
  readonly #locals: object;

  constructor(run: RunState, round: Round) {
    super(run.call, round);
    this.#run = run;
    this.#round = round;
    this.#locals = round.arounds?.locals ?? NO_LOCALS;
  }

  get callId(): string {
    return this.#run.replay.callId;
  }

  override get taskId(): string | undefined {
    return this.#run.task?.id;
  }

  get locals(): unknown {
    return this.#round.arounds?.localsFor(this.#locals) ?? NO_LOCALS;
  }

  get defer(): Context["defer"] {
    return (cleanUp) => {
      this.#round.defer(cleanUp);
      this.#run.call.watchCancellation();
    };
  }

  get onAbandon(): Context["onAbandon"] {
    return (cleanUp) => {
      const { call, task } = this.#run;
      // A task's request has been answered, so it can no longer be abandoned.
      if (task) return;
      call.watchCancellation();
      call.onEnd(() => {
        if (call.result === undefined) promised(cleanUp).catch((error) => call.report(error));
      });
    };
  }

  get progress(): Context["progress"] {
    return (done, total, message) => {
      if (typeof (done ?? 0) !== "number")
        throw new TypeError("ctx.progress takes a number first: (done, total, message)");
      if (message !== undefined && typeof message !== "string")
        throw new TypeError("ctx.progress takes its message as a string");
      if (!this.#round.isOver) reportProgress(this.#run, done, total, message);
    };
  }

  get canAsk(): Context["canAsk"] {
    return (kind = "form") => canAsk(this.#run.call, kind);
  }

  get confirm(): Context["confirm"] {
    return (message) => this.#ask(confirmation(message, this.#run.call.revision));
  }

  get elicit(): Context["elicit"] {
    const elicit = (key: string, question: FormQuestion | UrlQuestion): Promise<unknown> => {
      if (!isObject(question))
        throw new TypeError("ctx.elicit takes a key, and then { message, schema } or { message, url }");
      const { revision } = this.#run.call;
      return this.#ask<unknown>(
        "schema" in question ? formQuestion(key, question as FormQuestion, revision) : urlQuestion(key, question),
      );
    };
    return elicit as Context["elicit"];
  }

  get once(): Context["once"] {
    return (key, work, options) => {
      const round = this.#round;
      const step = (): unknown => work(new HandlerContext(this.#run, round));
      const start = (): unknown => (round.arounds ? round.arounds.startStep(step) : step());
      return round.isOver ? never() : (this.#run.once.get(key, start, round, options?.inline) as Promise<never>);
    };
  }

  get startTask(): Context["startTask"] {
    return async () => {
      if (!this.#round.isOver) await this.#round.questions.hold(this.#run.startTask(this.#round));
      if (this.#round.isOver) await never();
    };
  }

  get disconnect(): Context["disconnect"] {
    return () => {
      if (!this.#run.call.isOver) this.#run.call.peer.disconnect?.();
    };
  }

  get sample(): Context["sample"] {
    return (key, request) => this.#ask(samplingQuestion(key, request, this.#run.call.revision));
  }

  get roots(): Context["roots"] {
    return (key = "roots") => this.#ask(rootsQuestion(key));
  }

  get log(): Context["log"] {
    return (level, data, logger) => {
      if (!LOG_LEVELS.includes(level))
        throw new TypeError(`ctx.log takes a level first: one of ${LOG_LEVELS.join(", ")}`);
      if (logger !== undefined && typeof logger !== "string")
        throw new TypeError("ctx.log takes the name of a logger last. Put all else in its data");
      const wanted = this.#run.logLevel;
      if (wanted === undefined || LOG_LEVELS.indexOf(level) < LOG_LEVELS.indexOf(wanted)) return;
      this.#run.call.send(notificationMessage("notifications/message", { level, logger, data: data ?? null }));
    };
  }

  #ask<T>(question: Question<T>): Promise<T> {
    if (typeof question.key !== "string" || question.key === "")
      throw new TypeError("A question needs a key: a string that is not empty");
    return this.#round.isOver ? never() : this.#round.questions.ask(question);
  }
}

function reportProgress(run: RunState, done: number, total?: number, message?: string): void {
  if (!Number.isFinite(done) || done <= run.highestProgress) return;
  run.highestProgress = done;
  const { call, task } = run;
  const known = Number.isFinite(total) ? total : undefined;
  const progressToken = metaOf(call.params)?.progressToken;
  if (task) task.describe(message ?? (known === undefined ? `${done}` : `${done} of ${known}`));
  else if (isRequestId(progressToken))
    call.send(progressMessage(progressToken, done, known, call.revision.progressMessages ? message : undefined));
}
