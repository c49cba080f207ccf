import type { RequestContext } from "../../items/context.ts";
import { ANONYMOUS, identityOf } from "../../items/identity.ts";
import type { RpcError } from "../../jsonrpc/message.ts";
import { failureRejection, MAY_HAVE_TAKEN_EFFECT, type Rejection } from "../../protocol/rejections.ts";
import type { InputRequests, Result } from "../../protocol/types.ts";
import type { JsonObject } from "../../util/json.ts";
import type { TaskJob } from "./engine.ts";
import type { TaskTool } from "./task-tool.ts";

/** The owner of a durable task while it waits for a worker or an answer. */
export const NOBODY = "";
/** The length of JSON from which a record counts as large. */
export const LARGE_LENGTH = 65_536;
/** How long past its `ttlMs` a task waits for an `around` that is committing. */
export const COMMIT_GRACE_MS = 60_000;

/** The part of a task that changes as it runs. */
export interface TaskState {
  status: "working" | "input_required" | "completed" | "failed" | "cancelled";
  statusMessage?: string | undefined;
  inputRequests?: InputRequests | undefined;
  result?: Result;
  error?: RpcError;
}

/** A task as it is stored, in format 1. Times are in Unix milliseconds. */
export interface TaskRecord {
  readonly taskId: string;
  readonly subject: string | null;
  /** Who started the task. A record of the first release has no identity, and belongs to its subject. */
  readonly identity?: string | undefined;
  readonly tenant?: string | undefined;
  readonly scopes: readonly string[];
  /** The tool that the task runs. Records of earlier releases do not name it. */
  readonly tool?: TaskTool | undefined;
  /** The replica that runs it. */
  readonly owner: string;
  readonly createdAt: number;
  readonly updatedAt: number;
  /** Counts changes, so that listeners can drop what reaches them late, and a takeover can see that the owner is back. */
  readonly changes: number;
  /** How long it may run, and then how long its result is kept. */
  readonly ttlMs: number;
  readonly pollIntervalMs: number;
  readonly state: TaskState;
  /** Present if its result is a refusal by middleware, an extension or an `around`, ahead of its handler. */
  readonly isDenied?: true;
  /** The answers so far to this round's questions, by their keys. */
  readonly responses: Record<string, JsonObject>;
  readonly durable?: Durability | undefined;
  /** Present while its `around`s commit. `stop` is a cancellation or a time limit that waits for the outcome. */
  readonly commit?: { readonly stop?: TaskState } | undefined;
}

/** What the record of a task has if an engine runs it. */
export interface Durability {
  /** Whose share of the server it uses. */
  readonly caller?: string | undefined;
  /** Counts its rounds of questions. Each turn has a job. */
  readonly turn: number;
  /** How often a worker has taken it. */
  readonly starts: number;
  /** How often it was taken from a worker that had not let go of it, since it last saved a step. */
  readonly crashes: number;
  /** It is "running" while the task is a suspect that has its worker to itself, and "passed" if it outlasted that. */
  readonly trial?: "running" | "passed" | undefined;
}

export type DurableRecord = TaskRecord & { readonly durable: Durability };

export function jobOf({ taskId, durable }: DurableRecord): TaskJob {
  return { id: `${taskId}.${durable.turn}`, caller: durable.caller };
}

export function taskIdOf(jobId: string): string {
  return jobId.slice(0, jobId.indexOf("."));
}

export function isLate({ createdAt, ttlMs }: TaskRecord): boolean {
  return Date.now() >= createdAt + ttlMs;
}

export function lateness({ ttlMs }: TaskRecord): Rejection {
  return failureRejection(`The task did not finish within ${ttlMs} ms (its task.ttlMs). ${MAY_HAVE_TAKEN_EFFECT}`);
}

export function belongsTo(
  { subject, identity, tenant }: TaskRecord,
  ctx: Pick<RequestContext, "auth" | "tenant">,
): boolean {
  const isOwner = identity === undefined ? subject === (ctx.auth?.subject ?? null) : identity === identityOf(ctx.auth);
  // An anonymous task is for whoever has its id, so that signing in does not lose it.
  return (isOwner || identity === ANONYMOUS) && (tenant ?? ctx.tenant) === ctx.tenant;
}

/** Whether nobody has claimed, changed or confirmed a task since it was `seen`. */
export function isUnchanged(present: TaskRecord, seen: TaskRecord): boolean {
  const { changes, owner, durable } = seen;
  return present.changes === changes && present.owner === owner && present.durable?.starts === durable?.starts;
}

export function isFinished({ status }: TaskState): boolean {
  return status !== "working" && status !== "input_required";
}

export function failedState({ code, message, data }: RpcError): TaskState {
  return { status: "failed", statusMessage: message, error: { code, message, data } };
}

/** The record in a new state, less the questions that `responses` answers. */
export function withState(
  record: TaskRecord,
  state: TaskState,
  responses: Record<string, JsonObject> = {},
): TaskRecord {
  const open = Object.entries(state.inputRequests ?? {}).filter(([key]) => !Object.hasOwn(responses, key));
  const next: TaskState =
    state.status !== "input_required"
      ? state
      : open.length > 0
        ? { ...state, inputRequests: Object.fromEntries(open) }
        : { status: "working" };
  const isSame =
    next.status === record.state.status &&
    JSON.stringify([next, responses]) === JSON.stringify([record.state, record.responses]);
  if (isSame) return record;
  const commit = isFinished(next) ? undefined : record.commit;
  return { ...record, state: next, responses, commit, updatedAt: Date.now(), changes: record.changes + 1 };
}

/** The record of a task that is stopped from outside. If it is committing, its owner decides once that is over. */
export function stopped(record: TaskRecord, state: TaskState): TaskRecord {
  if (record.commit === undefined) return withState(record, state);
  return record.commit.stop ? record : { ...record, commit: { stop: state } };
}

/** The failure of a task that ended in the middle of a commit, whose outcome nobody knows. */
export function inDoubt({ message }: Rejection): Rejection {
  return failureRejection(`${message}. It was committing, so its writes may have taken effect`);
}

/** A running task is kept for twice its `ttlMs`, so that if it runs out of time its failure can still be read. */
export function storageTtl({ state, createdAt, updatedAt, ttlMs, commit }: TaskRecord): number {
  const endsAt = isFinished(state) ? updatedAt : createdAt + ttlMs + (commit ? COMMIT_GRACE_MS : 0);
  return endsAt + ttlMs - Date.now();
}

/** The result that tells a client of its new task. */
export function handleOf(record: TaskRecord): Result {
  return { resultType: "task", ...detailedTask(record) };
}

/** The task as a client sees it. */
export function detailedTask({ taskId, state, createdAt, updatedAt, ttlMs, pollIntervalMs }: TaskRecord): Result {
  return {
    taskId,
    ...state,
    createdAt: new Date(createdAt).toISOString(),
    lastUpdatedAt: new Date(updatedAt).toISOString(),
    ttlMs: ttlMs + (isFinished(state) ? Math.max(0, updatedAt - createdAt) : 0),
    pollIntervalMs,
  };
}
