import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { agreeTo } from "@tripod-mcp/client-tests/scenarios";
import { expect, onTestFinished } from "vitest";
import { Connection } from "wire-suite/support/connection.js";
import { HANDSHAKE_VERSIONS, handshake, initialize, modern, post } from "wire-suite/support/requests.js";

const ELICITATION = { elicitation: { form: {} } };

/** Tries `check` until it passes. Vitest's `waitFor` would not work in the scripts that record fixtures. */
export async function eventually(check) {
  for (const until = performance.now() + 30_000; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > until) throw error;
    }
  }
}

export const textOf = (message) => message.result?.content?.[0].text ?? message;
export const agreeToAll = (inputRequests) =>
  Object.fromEntries(Object.entries(inputRequests).map(([key, { params }]) => [key, agreeTo(params)]));

export function newTopic() {
  const id = randomUUID();
  return { id, uri: `scenario://topics/${id}` };
}

/** A client that aims each request at the replica of the test's choice. */
class Caller {
  #lastId = 0;

  constructor(subject = "ada") {
    this.subject = subject;
  }

  /** Resolves at the head of the response. */
  async open({ port }, request) {
    const connection = await Connection.open(port);
    // scripts/record-release.js runs outside of Vitest, and its connections end with its replica.
    if (process.env.VITEST) onTestFinished(() => connection.close());
    const headers = { ...request.headers, authorization: `Bearer ${this.subject}` };
    return connection.write({ ...request, headers }).response();
  }

  async send(replica, request) {
    const reply = await (await this.open(replica, request)).whole();
    reply.hangUp();
    return reply;
  }

  ask(replica, method, params) {
    return this.send(replica, this.request(method, params, ++this.#lastId));
  }

  /** Resolves to the result, and fails on an error. */
  async result(replica, method, params) {
    const { json } = await this.ask(replica, method, params);
    assert.equal(json.error, undefined);
    return json.result;
  }

  async call(replica, name, args, more) {
    return textOf((await this.ask(replica, "tools/call", { name, arguments: args, ...more })).json);
  }

  /** Begins a call that wants progress. */
  begin(replica, name, args, id = ++this.#lastId) {
    return this.open(replica, this.request("tools/call", { name, arguments: args, _meta: { progressToken: 1 } }, id));
  }
}

/** A 2026-07-28 client. */
export class Modern extends Caller {
  request(method, params, id) {
    const capabilities = { ...ELICITATION, extensions: { "io.modelcontextprotocol/tasks": {} } };
    return modern(method, params, { id, capabilities });
  }

  async listen(replica, notifications) {
    const stream = await this.open(replica, this.request("subscriptions/listen", { notifications }, "listen"));
    expect(await stream.message()).toMatchObject({ params: { notifications } });
    return stream;
  }

  /** Gets a tool's question. Resolves to a function that agrees to it on any replica. */
  async beginConfirmation(replica, id) {
    const call = { name: "remove", arguments: { id } };
    const { requestState, inputRequests } = await this.result(replica, "tools/call", call);
    const answer = { requestState, inputResponses: agreeToAll(inputRequests) };
    return (other, caller = this) => caller.call(other, call.name, call.arguments, answer);
  }

  /** Resolves once the task's handler is waiting to be released. */
  async startJob(replica) {
    const id = randomUUID();
    const { taskId } = await this.result(replica, "tools/call", { name: "job", arguments: { id } });
    await replica.printed(`holding ${id}`);
    return { id, taskId };
  }

  taskIn(status, replica, taskId) {
    return eventually(async () => {
      const task = await this.result(replica, "tasks/get", { taskId });
      assert.equal(task.status, status);
      return task;
    });
  }
}

/** A 2025-11-25 client. */
export class Session extends Caller {
  static async at(replica) {
    const session = new Session();
    session.id = (await session.send(replica, initialize(undefined, ELICITATION))).headers["mcp-session-id"];
    return session;
  }

  /** Another subject who has learnt the session's id. */
  heldBy(subject) {
    return Object.assign(new Session(subject), { id: this.id });
  }

  request(method, params, id) {
    return handshake(method, params, { id, session: this.id });
  }

  /** Sends a notification or an answer. */
  tell(replica, message) {
    return this.send(replica, post({ jsonrpc: "2.0", ...message }, this.#headers));
  }

  agree(replica, question) {
    return this.tell(replica, { id: question.id, result: agreeTo(question.params) });
  }

  /** The stream of changes, or with an event id the rest of a call's. */
  get(replica, lastEventId) {
    const headers = { ...this.#headers, accept: "text/event-stream", "last-event-id": lastEventId };
    return this.open(replica, { method: "GET", headers });
  }

  end(replica) {
    return this.send(replica, { method: "DELETE", headers: this.#headers });
  }

  /** Begins a call, and hangs up after the first of its two early reports of progress. */
  async breakStream(replica) {
    const id = randomUUID();
    const stream = await this.begin(replica, "stream", { id }, id);
    assert.equal((await stream.message()).params.progress, 1);
    stream.hangUp();
    return { id, lastEventId: stream.lastEventId };
  }

  async levelsLogged(replica) {
    const { messages } = await this.ask(replica, "tools/call", { name: "log" });
    return messages.flatMap(({ params }) => params?.level ?? []);
  }

  get #headers() {
    return { "mcp-protocol-version": HANDSHAKE_VERSIONS[0], "mcp-session-id": this.id };
  }
}
