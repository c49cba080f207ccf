import type { InputRequest } from "../protocol/types.ts";
import { type JsonObject, setOwn } from "../util/json.ts";

/** What a call carries from one round to the next, so that its handler can be replayed from its first line. */
export interface ReplayState {
  readonly callId: string;
  /** How many rounds have ended in questions. */
  rounds: number;
  /** The client's answers, by the id of their question. */
  readonly answers: Map<string, JsonObject>;
  /** The results of `ctx.once` by key, as JSON. Null stands for undefined. */
  readonly values: Map<string, string | null>;
}

/** A question that has no answer yet. */
export interface PendingQuestion {
  /** A digest of the question's key, its whole text, and how often the round has asked the same before. */
  readonly id: string;
  readonly key: string;
  readonly request: InputRequest;
}

export type Answers = [questionId: string, response: JsonObject][];

/** Asks the user while the run waits. A session's stream and a task each implement it. */
export interface Asker {
  ask(questions: readonly PendingQuestion[], replay: ReplayState): Promise<Answers>;
}

export function emptyReplayState(callId: string): ReplayState {
  return { callId, rounds: 0, answers: new Map(), values: new Map() };
}

/** Gives each question a key for the wire that is not in `taken`, and adds it there. */
export function byUniqueKey(
  questions: readonly PendingQuestion[],
  taken = new Set<string>(),
): Map<string, PendingQuestion> {
  const byKey = new Map<string, PendingQuestion>();
  let copies: Map<string, number> | undefined;
  for (const question of questions) {
    let { key } = question;
    if (taken.has(key)) {
      copies ??= new Map();
      let copy = copies.get(question.key) ?? 1;
      while (taken.has(key)) key = `${question.key}-${++copy}`;
      copies.set(question.key, copy);
    }
    taken.add(key);
    byKey.set(key, question);
  }
  return byKey;
}

export function inputRequestsOf(questions: ReadonlyMap<string, PendingQuestion>): Record<string, InputRequest> {
  const requests: Record<string, InputRequest> = {};
  for (const [key, { request }] of questions) setOwn(requests, key, request);
  return requests;
}
