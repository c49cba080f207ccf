import { handshake, initialize, MODERN, modern, post } from "./requests.js";
import { answer, CAN_ANSWER, marksOf, running, valuesOf } from "./steps.js";

const MAX_ROUNDS = 50;

/** One caller of either era, on raw sockets. */
export class Client {
  #lastId = 0;

  /** Opens a session if the version has them. */
  static async connect(wire, version = MODERN, { capabilities = CAN_ANSWER, subject = "alice", compared } = {}) {
    const client = new Client({ wire, version, capabilities, subject, compared });
    if (version === MODERN) return client;
    client.initialized = await wire.send(initialize(version, capabilities, client.#authorization), client);
    client.session = client.initialized.headers["mcp-session-id"];
    return client;
  }

  constructor({ wire, version, capabilities, subject, session, compared = true }) {
    Object.assign(this, { wire, version, capabilities, subject, session, compared });
    this.isModern = version === MODERN;
  }

  /** The same caller, but for some of `subject`, `session`, `capabilities` and `compared`. */
  but(changes) {
    return new Client({ ...this, ...changes });
  }

  request(method, params, { id = ++this.#lastId, headers } = {}) {
    const { version, session, capabilities } = this;
    const options = { id, version, session, capabilities, headers: { ...this.#authorization, ...headers } };
    return (this.isModern ? modern : handshake)(method, params, options);
  }

  /** Resolves to the whole reply. */
  send(method, params, options) {
    return this.wire.send(this.request(method, params, options), this);
  }

  /** Resolves at the head of the reply. */
  open(method, params, options) {
    return this.wire.open(this.request(method, params, options), this);
  }

  /** Sends a request, and returns its connection without waiting for a reply. */
  async start(method, params, options) {
    return (await this.wire.connect(this)).write(this.request(method, params, options));
  }

  async result(method, params) {
    const { json } = await this.send(method, params);
    if (!json.result) throw new Error(`${method} failed: ${JSON.stringify(json)}`);
    return json.result;
  }

  async error(method, params) {
    const { json } = await this.send(method, params);
    if (!json.error) throw new Error(`${method} did not fail: ${JSON.stringify(json)}`);
    return json.error;
  }

  /** Resolves to what the steps gave. */
  async perform(steps, tool) {
    return valuesOf((await this.send("tools/call", running(steps, tool))).json);
  }

  marks() {
    const observer = this.but({ version: MODERN, compared: false });
    return marksOf((steps) => observer.perform(steps));
  }

  /** Sends any body within the session. */
  post(body, headers) {
    return this.wire.send(post(body, { ...this.#sessionHeaders, ...headers }), this);
  }

  /** Opens the session's stream, or resumes one. */
  get(lastEventId, headers) {
    const all = { ...this.#sessionHeaders, accept: "text/event-stream", "last-event-id": lastEventId, ...headers };
    return this.wire.open({ method: "GET", headers: all }, this);
  }

  delete() {
    return this.wire.send({ method: "DELETE", headers: this.#sessionHeaders }, this);
  }

  /** Listens for every list and some resources, as the era does it. Resolves once changes are sure to arrive. */
  async follow(uris = []) {
    if (!this.isModern) {
      for (const uri of uris) await this.result("resources/subscribe", { uri });
      return this.get();
    }
    const lists = { toolsListChanged: true, promptsListChanged: true, resourcesListChanged: true };
    const stream = await this.open("subscriptions/listen", {
      notifications: { ...lists, resourceSubscriptions: uris },
    });
    await stream.message();
    return stream;
  }

  /** Sees a request through, as the era does it. Resolves to the last response, with all that was `asked`. */
  async converse(method, params, respond) {
    const asked = [];
    const ask = ({ method, params }) => respond({ method, params }, asked.push({ method, params }) - 1);
    const reply = await (this.isModern ? this.#retrying(method, params, ask) : this.#answering(method, params, ask));
    return { ...reply.json, status: reply.status, asked };
  }

  async #retrying(method, params, ask) {
    let reply = await this.send(method, params);
    for (let round = 0; round < MAX_ROUNDS && reply.json.result?.resultType === "input_required"; round++) {
      const { inputRequests, requestState } = reply.json.result;
      const inputResponses = {};
      for (const [key, request] of Object.entries(inputRequests)) inputResponses[key] = await ask(request);
      reply = await this.send(method, { ...params, inputResponses, requestState });
    }
    return reply;
  }

  async #answering(method, params, ask) {
    const reply = await this.open(method, params);
    for (let message = reply.isStream && (await reply.message()); message; message = await reply.message())
      if (message.method && "id" in message) await this.post(answer(message, await ask(message)));
    return reply.whole();
  }

  get #authorization() {
    return { authorization: `Bearer ${this.subject}` };
  }

  get #sessionHeaders() {
    return { ...this.#authorization, "mcp-protocol-version": this.version, "mcp-session-id": this.session };
  }
}
