import { type Context, ProtocolError, ToolError, UnavailableError } from "@tripod-mcp/core";
import { delay, isPromise } from "@tripod-mcp/core/toolkit";
import { type Step, type Target, UpstreamCall } from "./call.ts";
import { GONE, HeldCalls } from "./held-calls.ts";
import { type Json, withoutKeys } from "./json.ts";
import type { Links } from "./links.ts";
import { QUESTION_KINDS, type Settings } from "./options.ts";
import { ask } from "./questions.ts";
import { viewExtensionsOf } from "./views.ts";

/** An upstream can ask to be called again with no question. */
const MAX_EMPTY_ROUNDS = 20;
const EMPTY_ROUND_MS = 250;
const INLINE = { inline: true };
const OWN_META = /^(progressToken$|io\.modelcontextprotocol\/)/;

/** Passes a request to the upstream, and its questions back. */
export class Relay {
  readonly #settings: Settings;
  readonly #links: Links;
  readonly #held: HeldCalls;
  /**
   * A request's params keep its last step under this key. `ctx.once` would copy a large result, and only a retrying `around`
   * needs it again. A long-lived `WeakMap` would keep each result until the next full garbage collection.
   */
  readonly #lastStep = Symbol();

  constructor(settings: Settings, links: Links) {
    this.#settings = settings;
    this.#links = links;
    this.#held = new HeldCalls(links.host);
  }

  /**
   * Every question reruns this from the top. Each exchange with the upstream is therefore in `ctx.once`: a rerun passes
   * through the steps that it remembers, and does only the one that the new answer allows. The steps are
   * inline, so that an `around` runs once for a call, and sees its failure.
   */
  async run(ctx: Context, target: Target): Promise<Json> {
    const { method, params, headers } = target;
    const _meta = withoutKeys(ctx.params._meta, OWN_META);
    let count = 0;
    const once = (work: (own: Context) => Promise<Step>) => this.#once(ctx, `upstream ${count++}`, work);
    const send = (more?: Json) =>
      once((own) => this.#send(own, { method, headers, params: Object.assign({}, params, { _meta }, more) }));

    // Answers that come with no `requestState` are forwarded, and the upstream decides whether to use them.
    const { requestState, inputResponses } = ctx.params;
    let step = await send(requestState === undefined ? { inputResponses } : undefined);
    let emptyRounds = 0;
    while ("questions" in step) {
      const { questions, heldAs } = step;
      if (heldAs !== undefined) {
        ctx.onAbandon(() => this.#held.giveUp(heldAs));
        const answers = await ask(ctx, questions);
        step = await once((own) => this.#held.resume(heldAs, answers, own));
      } else if (Object.keys(questions).length > 0) {
        step = await send({ inputResponses: await ask(ctx, questions), requestState: step.requestState });
      } else if (++emptyRounds <= MAX_EMPTY_ROUNDS) {
        await ctx.once(`pause ${emptyRounds}`, () => delay(EMPTY_ROUND_MS), INLINE);
        step = await send({ requestState: step.requestState });
      } else step = { failure: `asked to be called again more than ${MAX_EMPTY_ROUNDS} times` };
    }
    if ("result" in step) return step.result;
    if ("error" in step) throw new ProtocolError(step.error.code, step.error.message, step.error.data);
    ctx.signal.throwIfAborted();
    const message = this.#links.report(step.failure, step.detail);
    throw method === "tools/call" ? new ToolError(message) : new UnavailableError(message);
  }

  async #once(ctx: Context, key: string, work: (own: Context) => Promise<Step>): Promise<Step> {
    const remember = (step: Step): Step | undefined => {
      if ("questions" in step) return step;
      Object.defineProperty(ctx.params, this.#lastStep, { value: step, configurable: true });
    };
    const remembered = (await ctx.once(key, (own) => work(own).then(remember), INLINE)) as Step | undefined;
    return remembered ?? Reflect.get(ctx.params, this.#lastStep) ?? GONE;
  }

  async #send(ctx: Context, { method, params, headers }: Target): Promise<Step> {
    const finder = this.#links.finderFor(ctx);
    const findLink = isPromise(finder) ? await finder : finder;
    const caller = this.#links.host.callerOf(ctx);
    const { canAsk } = ctx;
    const request = {
      method,
      params,
      headers,
      kinds: (this.#settings.questions ?? QUESTION_KINDS).filter(canAsk),
      extensions: viewExtensionsOf(ctx),
      caller,
      turnKey: () => (ctx.auth ? caller : `${ctx.remoteAddress} ${caller ?? ctx.header("mcp-session-id")}`),
      findPool: () => findLink().pool,
    };
    const call = new UpstreamCall(this.#settings, request);
    const step = await call.start(request, ctx);
    if (!("questions" in step) || step.heldAs === undefined) return step;
    await this.#held.hold(call).catch((error: unknown) => {
      call.giveUp();
      throw error;
    });
    return step;
  }
}
