import type { Call, Outcome } from "../../dispatch/call.ts";
import type { ExtensionHost } from "../../extensions/extension.ts";
import { ANONYMOUS } from "../../items/identity.ts";
import type { Quota } from "../../items/quota.ts";
import { Tool } from "../../items/tool.ts";
import { ToolError } from "../../protocol/errors.ts";
import { isToolError } from "../../protocol/method-result.ts";
import type { Entry } from "../../registry/entry.ts";
import { type Charge, METER, type Meter } from "../../runs/meter.ts";
import type { ReplayState } from "../../runs/replay-state.ts";
import type { Feature } from "../../server/kernel.ts";
import { digest } from "../../util/crypto.ts";
import { ignore } from "../../util/maybe-promise.ts";
import { type Claim, Counts } from "./counts.ts";

/** The windows that a call was counted in. */
type Receipts = [key: string, endsAt: number][];

/**
 * A call that has been counted has this key among the results of `ctx.once`, so its later rounds and its task know. The
 * value is its receipts until its handler is about to run, and null from then on.
 */
const COUNTED = "\0quota";
/** A longer key is stored as its digest, since it may be a caller's text. */
const MAX_KEY_LENGTH = 200;

/** Holds tools and modules to their `quota`. */
export const quota: Feature = (kernel) => kernel.hooks.add(METER, new Quotas(kernel.hostOf([])));

class Quotas implements Meter {
  readonly #host: ExtensionHost;
  readonly #counts: Counts;

  constructor(host: ExtensionHost) {
    this.#host = host;
    this.#counts = new Counts(host);
  }

  async charge(call: Call, entry: Entry, { values }: ReplayState): Promise<Charge> {
    const earlier = values.get(COUNTED);
    const isNew = earlier === undefined;
    const receipts: Receipts = isNew ? await this.#count(call, entry) : JSON.parse(earlier ?? "[]");
    let isUsed = earlier === null;
    if (call.taskId === undefined)
      call.onEnd((ending) => {
        if (!call.hasReachedHandler && isOwedBack(call, ending, isNew, isUsed)) this.#giveBack(receipts);
      });
    return {
      note: (replay) => void replay.values.set(COUNTED, isUsed ? null : JSON.stringify(receipts)),
      use() {
        isUsed = true;
      },
    };
  }

  /** Counts the call toward each of its quotas, or toward none. */
  async #count(call: Call, entry: Entry): Promise<Receipts> {
    const receipts: Receipts = [];
    try {
      for (const [name, claim] of claimsOf(call, entry)) {
        if (claim.calls === Infinity) continue;
        call.hosting.requireState("A quota");
        const key = name.length > MAX_KEY_LENGTH ? await digest(name) : name;
        const { isGranted, endsAt } = await this.#counts.take(key, claim);
        if (!isGranted) throw usedUp(claim, endsAt);
        receipts.push([key, endsAt]);
      }
    } catch (error) {
      await Promise.all(receipts.map((receipt) => this.#counts.giveBack(...receipt))).catch(ignore);
      throw error;
    }
    return receipts;
  }

  #giveBack(receipts: Receipts): void {
    for (const receipt of receipts) this.#host.inBackground(this.#counts.giveBack(...receipt));
  }
}

/** Whether a request that ended before its handler ran gets its call's count back. */
function isOwedBack(call: Call, ending: Outcome, isNew: boolean, isUsed: boolean): boolean {
  // An earlier request's count is given back only if its state is spent, or the state could be sent again at no cost.
  if (!isNew) return isToolError(call.result) && call.error === undefined && call.startedTaskId === undefined;
  // The task of a request that is cancelled may have begun on a worker.
  if (ending === undefined) return !isUsed;
  return typeof ending === "object" || isToolError(call.result);
}

/** Gives what the call asks of each count, by the count's key. Of two quotas on one count, the smaller holds. */
function claimsOf(call: Call, { item, inherited }: Entry): Map<string, Claim> {
  const own = item instanceof Tool ? item.quota : undefined;
  const named = inherited.quotas.map(({ quota, defaultName }): [Quota, string] => [quota, defaultName()]);
  if (own) named.unshift([own, `tool ${item.key}`]);
  const claims = new Map<string, Claim>();
  for (const [{ calls: allowance, perMs, key: keyOf, name }, defaultName] of named) {
    const calls = typeof allowance === "function" ? allowance(call.ctx) : allowance;
    if (typeof calls !== "number" || !(calls >= 0)) throw new TypeError("quota.calls must return a number, 0 or more");
    const owner: unknown = (keyOf ? keyOf(call.ctx) : call.caller) ?? null;
    if (owner !== null && typeof owner !== "string")
      throw new TypeError("quota.key must return a string or undefined. Look slow things up in the context option");
    const key = JSON.stringify([name === undefined ? defaultName : `name ${name}`, perMs, owner]);
    if (calls <= (claims.get(key)?.calls ?? Infinity))
      claims.set(key, { calls: Math.floor(calls), perMs, holder: call.caller ?? ANONYMOUS });
  }
  return claims;
}

function usedUp({ calls, perMs }: Claim, endsAt: number): ToolError {
  if (calls === 0) return new ToolError("The call did not run, since this caller's quota allows none");
  const seconds = Math.max(1, Math.ceil((endsAt - Date.now()) / 1000));
  return new ToolError(
    `The call did not run, since the quota of ${calls} in ${perMs / 1000} seconds is used up. Try again in ${seconds} seconds, at ${new Date(endsAt).toISOString()}`,
  );
}
