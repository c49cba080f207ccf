import type { Channels } from "../backplane/channels.ts";
import { Table } from "../backplane/table.ts";
import type { Call } from "../dispatch/call.ts";
import type { Limits } from "../dispatch/limits.ts";
import { identityOf } from "../items/identity.ts";
import { checkResponse } from "../items/questions.ts";
import { invalidParams, Rejected } from "../protocol/errors.ts";
import { failureRejection } from "../protocol/rejections.ts";
import type { InputRequest, Result } from "../protocol/types.ts";
import { canonicalJson, isObject, type JsonObject, own } from "../util/json.ts";
import { andThen, ignore, type MaybePromise } from "../util/maybe-promise.ts";
import { byUniqueKey, inputRequestsOf, type PendingQuestion, type ReplayState } from "./replay-state.ts";
import { type Opened, Sealer } from "./sealer.ts";

/** The contents of `requestState`, which are the same in both formats of its seal. */
interface State {
  callId: string;
  rounds: number;
  answers: [id: string, response: JsonObject][];
  values: [key: string, json: string | null][];
  asked: [key: string, id: string, method: InputRequest["method"]][];
}

/** What a request brought from the earlier rounds of its call. */
export interface Retry {
  readonly replay?: ReplayState;
  /** Answers that came with no state. */
  readonly unbound?: JsonObject;
  /** Marks the state as used, just before the handler runs. It rejects if another request has, or if it cannot be marked. */
  markUsed?(): Promise<void>;
  /** Lets the state be used again, since the handler will not run after all. */
  release?(): Promise<void>;
}

const PROBLEMS = {
  expired: "it has expired (limits.stateTtlMs)",
  altered: "it was altered, or belongs to another caller, request or arguments",
  "unknown-key": "it was sealed with a key that this server lacks, as after a restart with no secret option",
};

const USED_ALREADY =
  "Invalid requestState: it was used already, so the call may already have taken effect. Check before you start it again";

/** The record of a used state outlasts the state by this much, in case a replica's clock is behind. */
const CLOCK_SKEW_MS = 60_000;
/** Bytes allowed for each record. It is generous, so that the count limit is reached first. */
const MARK_BYTES = 1024;

/** Carries a 2026-07-28 call's replay state through the client, from a question to the request that answers it. */
export class RequestStates {
  readonly #serverName: string;
  readonly #hasSecret: boolean;
  readonly #sealer: Sealer;
  readonly #used: Table<0>;

  constructor(channels: Channels, server: { name: string; secret?: string | readonly string[] }, limits: Limits) {
    this.#serverName = server.name;
    this.#hasSecret = server.secret !== undefined;
    this.#sealer = new Sealer(channels, server.secret, limits.stateTtlMs);
    this.#used = new Table(channels.backplane, ["used-states"], {
      maxRecords: limits.usedStates,
      maxBytes: limits.usedStates * MARK_BYTES,
      whenFull: "refuse",
      contents: "answered questions (limits.usedStates)",
    });
  }

  start(): Promise<void> {
    return this.#sealer.start();
  }

  /** Gives the `input_required` result: the questions, and the state that must come back with their answers. */
  inputRequired(
    call: Call,
    key: string,
    replay: ReplayState,
    pending: readonly PendingQuestion[],
  ): MaybePromise<Result> {
    const questions = byUniqueKey(pending);
    const result = { resultType: "input_required", inputRequests: inputRequestsOf(questions) };
    return this.withState(result, call, key, replay, questions);
  }

  /** Adds `requestState` to a result that ends a round, so that the next round can continue from it. */
  withState(
    result: Result,
    call: Call,
    key: string,
    replay: ReplayState,
    questions?: Map<string, PendingQuestion>,
  ): MaybePromise<Result> {
    if (!call.hosting.keepsState && !this.#hasSecret) {
      const problem = `A question needs the secret option of createServer, since its answer may reach another instance. Set it. Or: ${call.hosting.remedy}`;
      call.report(new Error(problem));
      throw new Rejected(failureRejection(problem));
    }
    const state: State = { callId: replay.callId, rounds: replay.rounds, answers: [], values: [], asked: [] };
    for (const answer of replay.answers) state.answers.push(answer);
    for (const value of replay.values) state.values.push(value);
    for (const [name, { id, request }] of questions ?? []) state.asked.push([name, id, request.method]);
    return andThen(this.#sealer.seal(JSON.stringify(state), this.#bindingOf(call, key)), (requestState) => ({
      ...result,
      requestState,
    }));
  }

  /** Opens a retry's state, and takes in the answers to the questions that it asked. */
  async recall(call: Call, key: string): Promise<Retry> {
    const requestState = call.params.requestState ?? undefined;
    if (requestState === undefined) return { unbound: { ...inputResponsesOf(call.params) } };
    if (typeof requestState !== "string") throw invalidState("it must be a string");
    const responses = inputResponsesOf(call.params);
    const opened = await this.#open(call, key, requestState);
    const state: State = JSON.parse(opened.text);
    const answers = new Map(state.answers);
    for (const [name, id, method] of state.asked) {
      const response = own(responses, name);
      if (response !== undefined) answers.set(id, checkResponse(method, name, response));
    }
    let isMarked = false;
    return {
      replay: { callId: state.callId, rounds: state.rounds, answers, values: new Map(state.values) },
      markUsed: async () => {
        if (isMarked) return;
        const lifeMs = opened.expiresAt - Date.now();
        if (lifeMs <= 0) throw invalidState(PROBLEMS.expired);
        const mark = { data: 0, ttlMs: lifeMs + CLOCK_SKEW_MS, holder: call.caller } as const;
        isMarked = await this.#used.putNew(opened.id, mark);
        if (!isMarked) throw invalidParams(USED_ALREADY);
      },
      release: async () => {
        if (isMarked) await this.#used.delete(opened.id).catch(ignore);
      },
    };
  }

  /** Gives the call's id from a retry's state, without using the state. It rejects if the state does not open. */
  async callIdOf(call: Call, key: string): Promise<string> {
    const { text } = await this.#open(call, key, String(call.params.requestState));
    return (JSON.parse(text) as State).callId;
  }

  async #open(call: Call, key: string, requestState: string): Promise<Opened & { problem?: undefined }> {
    const { auth } = call.sender;
    let opened = await this.#sealer.open(requestState, this.#bindingOf(call, key));
    // The first release bound state to the subject alone. Nothing that is sealed today opens this way.
    if (opened.problem === "altered" && auth)
      opened = await this.#sealer.open(requestState, this.#bindingOf(call, key, auth.subject));
    if (opened.problem) throw invalidState(PROBLEMS[opened.problem]);
    return opened;
  }

  #bindingOf(call: Call, key: string, subjectAlone?: string): string {
    const { sender, method, tenant } = call;
    // The identity is wrapped in a list, so that a bare subject with the same text cannot pass for it.
    const owner = subjectAlone ?? (sender.auth ? [identityOf(sender.auth)] : null);
    const binding = [this.#serverName, owner, method, key, call.originalParams().arguments ?? {}];
    return canonicalJson(tenant === undefined ? binding : [...binding, tenant]);
  }
}

/**
 * Whether a request brings state or answers from an earlier round. Null counts as absent, since some clients send it.
 */
export function isRetry({ params, revision }: Call): boolean {
  return (params.requestState ?? params.inputResponses ?? undefined) !== undefined && revision.modern;
}

export function inputResponsesOf(params: JsonObject): JsonObject {
  const inputResponses = params.inputResponses ?? {};
  if (isObject(inputResponses)) return inputResponses;
  throw invalidParams("Invalid params: inputResponses must be an object");
}

function invalidState(problem: string): Rejected {
  return invalidParams(`Invalid requestState: ${problem}. Start the request again without it`);
}
