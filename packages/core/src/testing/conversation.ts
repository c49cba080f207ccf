import type { InputRequest, InputRequests, Result } from "../protocol/types.ts";
import { type JsonObject, pick } from "../util/json.ts";
import { Answerer } from "./answers.ts";
import type { Sent, TestConnection } from "./connection.ts";
import { CallFiles } from "./files.ts";
import type { Received } from "./memory-exchange.ts";
import { RequestError } from "./request-error.ts";
import type { TestCallOptions, TestClient, TestLog, TestProgress, TestTaskUpdate } from "./types.ts";

export type Collected = Pick<TestClient, "progress" | "logs" | "questions" | "taskUpdates">;

/** Sees one request of a test through: it answers questions, follows a task, resumes a stream and cancels. */
export class Conversation {
  readonly #connection: TestConnection;
  readonly #collected: Collected;
  readonly #options: TestCallOptions;
  readonly #answerer: Answerer;

  constructor(connection: TestConnection, collected: Collected, options: TestCallOptions) {
    this.#connection = connection;
    this.#collected = collected;
    this.#options = options;
    this.#answerer = new Answerer(options.answers ?? {}, collected.questions);
  }

  /** Calls a tool, with the files among its arguments, and fetches those of its result. */
  async call(params: JsonObject): Promise<{ result: Result; files: File[] }> {
    const files = new CallFiles(this.#connection.transport);
    const args = await files.describe(params.arguments, this.#connection.canUpload);
    const result = await this.finish("tools/call", { ...params, arguments: args }, files);
    return { result, files: await files.download(result) };
  }

  /** Sends a request, and answers its questions or follows its task until the result is final. */
  async finish(method: string, params: JsonObject, files?: CallFiles): Promise<Result> {
    let result = await this.request(method, params);
    while (result.resultType === "input_required" || (files && result.resultType === "upload_required")) {
      let inputResponses: unknown;
      if (result.resultType === "upload_required") await files?.upload(result, this.#options.signal);
      else inputResponses = await this.#unlessAborted(this.#answerer.answerAll(result.inputRequests as InputRequests));
      result = await this.request(method, { ...params, inputResponses, requestState: result.requestState });
    }
    return result.resultType === "task" ? await this.#followTask(result.taskId, `${method} ${params.name}`) : result;
  }

  async request(method: string, params: JsonObject): Promise<Result> {
    this.#options.signal?.throwIfAborted();
    const connection = this.#connection;
    const sent = connection.request(method, params, this.#options);
    let { exchange } = sent;
    let resumedFrom: string | undefined;
    try {
      for (;;) {
        const message = await this.#unlessAborted(exchange.next());
        if (message?.result) return message.result;
        if (message?.error) throw connection.transport.failure(sent.label, message.error, exchange.status);
        if (message) await this.#hear(message);
        else if ((exchange.lastEventId ?? resumedFrom) !== resumedFrom) {
          resumedFrom = exchange.lastEventId;
          exchange = connection.get(resumedFrom, this.#options.headers);
        } else throw new Error(`${sent.label} ended without an answer`);
      }
    } catch (error) {
      if (!(error instanceof RequestError)) await this.#cancel({ ...sent, exchange });
      throw error;
    }
  }

  async #hear({ id, method, params = {} }: Received): Promise<void> {
    if (id !== undefined) {
      const result = await this.#unlessAborted(this.#answerer.answer({ method, params } as InputRequest));
      await this.#connection.post({ id, result }, this.#options.headers);
    } else if (method === "notifications/message") this.#collected.logs.push(params as unknown as TestLog);
    else if (method === "notifications/progress") {
      const progress = pick(params, ["progress", "total", "message"]) as unknown as TestProgress;
      this.#collected.progress.push(progress);
      this.#options.onProgress?.(progress);
    }
  }

  async #cancel({ id, exchange }: Sent): Promise<void> {
    const notice = { method: "notifications/cancelled", params: { requestId: id } };
    if (!this.#connection.revision.modern) await this.#connection.post(notice, this.#options.headers);
    exchange.hangUp();
  }

  /** Follows a task by listening, since polling would need a timer and make the test wait. */
  async #followTask(taskId: unknown, label: string): Promise<Result> {
    const connection = this.#connection;
    const send = (method: string, params: JsonObject): Sent => connection.request(method, params, this.#options);
    const updates = send("subscriptions/listen", { notifications: { taskIds: [taskId] } });
    const answered = new Set<string>();
    try {
      for (;;) {
        const params = await this.#unlessAborted(connection.expect(updates, "notifications/tasks"));
        const { _meta, ...update } = params as JsonObject & TestTaskUpdate;
        if (update.status === undefined) throw new Error(`${label} was still running when the client closed`);
        this.#collected.taskUpdates.push(update);
        if (update.result) return update.result;
        if (update.error) throw connection.transport.failure(label, update.error, 200);
        if (update.status === "cancelled") throw new Error(`${label} was cancelled: ${update.statusMessage}`);
        const open = Object.entries(update.inputRequests ?? {}).filter(([key]) => !answered.has(key));
        if (open.length === 0) continue;
        for (const [key] of open) answered.add(key);
        const inputResponses = await this.#unlessAborted(this.#answerer.answerAll(Object.fromEntries(open)));
        await connection.expect(send("tasks/update", { taskId, inputResponses }));
      }
    } catch (error) {
      await send("tasks/cancel", { taskId }).exchange.started;
      throw error;
    } finally {
      updates.exchange.hangUp();
    }
  }

  async #unlessAborted<T>(work: Promise<T>): Promise<T> {
    const { signal } = this.#options;
    if (signal === undefined) return await work;
    return await new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      if (signal.aborted) abort();
      signal.addEventListener("abort", abort);
      work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
    });
  }
}
