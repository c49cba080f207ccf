import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";
import { chosen, commandFor, LONG_RESULT_LINES, launch, REFUSAL_LINES, RUNTIMES } from "@tripod-mcp/harness";
import { expect, test } from "vitest";
import { handshake, initialize, MODERN, modern } from "./requests.js";
import { checkMessage } from "./schema-check.js";
import { CAN_ANSWER, marksOf, notification, running, valuesOf } from "./steps.js";
import { transcriptOf } from "./transcript.js";
import { unknownFields } from "./unknown-fields.js";

/** The one client of a stdio server, on its real pipes. */
class StdioClient {
  /** Every line of stdout. */
  lines = [];
  capabilities = CAN_ANSWER;
  #unread = [];
  #sent = new Map();
  #changes = new EventEmitter();
  #lastId = 0;
  #hasEnded = false;

  constructor(runtime, version, env, file) {
    const program = launch(commandFor(runtime, new URL(`../servers/${file}`, import.meta.url)), { env });
    Object.assign(this, { runtime, version, program, isModern: version === MODERN });
    this.input = program.child.stdin.on("error", () => {});
    this.output = program.child.stdout;
    createInterface({ input: this.output })
      .on("line", (line) => {
        this.lines.push(line);
        this.#unread.push(line);
        this.#changes.emit("change");
      })
      .on("close", () => {
        this.#hasEnded = true;
        this.#changes.emit("change");
      });
  }

  /** Makes a request of the client's era, without sending it. */
  request(method, params, { id = ++this.#lastId, version = this.version } = {}) {
    this.#sent.set(id, { method, version });
    return (version === MODERN ? modern : handshake)(method, params, { id, capabilities: this.capabilities }).body;
  }

  /** Writes messages, each on a line, in one go. */
  write(...messages) {
    this.input.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(""));
  }

  /** Starts a call, and returns its id. */
  start(steps, options) {
    const request = this.request("tools/call", running(steps), options);
    this.write(request);
    return request.id;
  }

  /** Takes the first message that fits, of those not taken yet. */
  async take(fits = () => true) {
    for (let index = 0; ; index++) {
      while (index >= this.#unread.length) {
        if (this.#hasEnded) throw new Error(`The output ended early. ${this.program.stderr}`);
        await once(this.#changes, "change");
      }
      if (fits(JSON.parse(this.#unread[index]))) return JSON.parse(this.#unread.splice(index, 1)[0]);
    }
  }

  response(id) {
    return this.take((message) => message.id === id && !message.method);
  }

  send(method, params, options) {
    const request = this.request(method, params, options);
    this.write(request);
    return this.response(request.id);
  }

  async perform(steps) {
    return valuesOf(await this.response(this.start(steps)));
  }

  marks() {
    return marksOf((steps) => this.perform(steps));
  }

  /** Resolves once the server is reading, with a session if the version has them. */
  async greet() {
    if (this.isModern) return this.send("server/discover");
    const response = await this.send("initialize", initialize(this.version, this.capabilities).body.params);
    this.write(notification("notifications/initialized"));
    return response;
  }

  /** Resolves, once the process has exited by itself and in silence, to the messages not yet taken. */
  async exit() {
    expect(await this.program.exited).toEqual({ code: 0, signal: null });
    expect(this.program.stderr.replace(REFUSAL_LINES, "").replace(LONG_RESULT_LINES, "")).toBe("");
    return this.#unread.splice(0).map((line) => JSON.parse(line));
  }

  /** Throws unless every line is a protocol message, with only the fields of its revision if not `extended`. */
  check(extended) {
    for (const message of this.lines.flatMap((line) => JSON.parse(line))) {
      const { method, version = this.version } = this.#sent.get(message.id) ?? {};
      expect(message.jsonrpc).toBe("2.0");
      checkMessage(version, message, method);
      if (!extended) expect(unknownFields(version, message)).toEqual([]);
    }
  }
}

/**
 * Returns `rule(name, versions, run)`, which declares a case for each version. A case has a process of its own on each
 * runtime, whose output must fit the schema and, unless `compared` is false, be the same on all three.
 */
export function stdioSuite(
  options = {},
  { stdio = {}, compared = true, greeted = true, file = "features-stdio.js", extended = false } = {},
) {
  const env = { OPTIONS: JSON.stringify(options), STDIO_OPTIONS: JSON.stringify(stdio) };
  const outputOn = async (client, run) => {
    try {
      if (greeted) await client.greet();
      await run(client);
      client.check(extended);
    } catch (error) {
      throw Object.assign(error, { message: `On ${client.runtime}: ${error.message}` });
    }
    return compared && client.lines.map((text) => transcriptOf({ headers: {}, text }).body);
  };
  return (name, versions, run) => {
    for (const version of versions) {
      test(versions.length > 1 ? `${name} (${version})` : name, async ({ onTestFinished }) => {
        const clients = chosen(RUNTIMES).map((runtime) => new StdioClient(runtime, version, env, file));
        onTestFinished(() => Promise.all(clients.map(({ program, output }) => output.resume() && program.stop())));
        const [node, ...others] = await Promise.all(clients.map((client) => outputOn(client, run)));
        for (const other of others) expect(other, "each runtime should print the same").toEqual(node);
      });
    }
  };
}
