import { propertiesOf } from "@tripod-mcp/schema";
import type { InputRequest, InputRequests, SamplingRequest } from "../protocol/types.ts";
import { canonicalJson, type JsonObject } from "../util/json.ts";
import type { TestAnswers, TestQuestion } from "./types.ts";

/** Answers the questions of one request from a script. */
export class Answerer {
  readonly #script: TestAnswers;
  readonly #asked: TestQuestion[];
  readonly #formsFilled = new Map<string, string>();

  constructor(script: TestAnswers, asked: TestQuestion[]) {
    this.#script = script;
    this.#asked = asked;
  }

  async answerAll(requests: InputRequests): Promise<JsonObject> {
    const responses: [string, JsonObject][] = [];
    for (const [key, request] of Object.entries(requests)) responses.push([key, await this.answer(request)]);
    return Object.fromEntries(responses);
  }

  async answer(request: InputRequest): Promise<JsonObject> {
    const question = questionOf(request);
    const { kind, message } = question;
    this.#asked.push(question);
    const scripted = this.#script[kind];
    const answer: unknown = typeof scripted === "function" ? await scripted(question as never) : scripted;
    if (answer === undefined) throw new Error(`The server asked "${message}", and answers.${kind} has no answer`);
    if (kind === "form") this.#refuseRepeat(message, canonicalJson(answer));
    return responseOf(kind, answer);
  }

  /** A form that was filled in wrongly comes back with the fault under its message. The same answer would loop. */
  #refuseRepeat(message: string, answer: string): void {
    for (const [earlier, given] of this.#formsFilled) {
      if (given === answer && message.startsWith(`${earlier}\n\n`))
        throw new Error(`The server refused ${answer} from answers.form, and asked again: ${message}`);
    }
    this.#formsFilled.set(message, answer);
  }
}

function questionOf({ method, params }: InputRequest): TestQuestion {
  if (method === "roots/list") return { kind: "roots", message: "Which are your roots?" };
  if (method === "sampling/createMessage") {
    const request = params as unknown as SamplingRequest;
    return { kind: "sampling", message: textOf([request.messages.at(-1)?.content ?? []].flat()), request };
  }
  const message = params.message as string;
  if (params.mode === "url") return { kind: "url", message, url: params.url as string };
  const schema = params.requestedSchema as JsonObject;
  const hasFields = Object.keys(propertiesOf(schema)).length > 0;
  return hasFields ? { kind: "form", message, schema } : { kind: "confirm", message };
}

function responseOf(kind: TestQuestion["kind"], answer: unknown): JsonObject {
  if (kind === "roots") return { roots: answer };
  if (kind === "sampling") {
    if (typeof answer !== "string") return answer as JsonObject;
    return { role: "assistant", model: "test", content: { type: "text", text: answer }, stopReason: "endTurn" };
  }
  if (typeof answer === "string") return { action: answer };
  return answer === false ? { action: "decline" } : { action: "accept", content: answer === true ? {} : answer };
}

export function textOf(blocks: readonly object[]): string {
  return blocks.flatMap((block) => ("text" in block ? [block.text] : [])).join("\n");
}
