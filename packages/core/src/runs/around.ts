import type { Call } from "../dispatch/call.ts";
import { RequestView } from "../dispatch/request-view.ts";
import type { Around, AroundContext, RunningItem } from "../items/wrappers.ts";
import { ignore, type MaybePromise } from "../util/maybe-promise.ts";
import type { Task } from "./asker.ts";
import { Deferred } from "./deferred.ts";
import { NO_LOCALS, type Round, type RoundOwner } from "./round.ts";

/** What is being wrapped. */
export interface Wrapped {
  readonly call: Call;
  readonly owner: RoundOwner & { readonly task: Task | undefined };
  readonly round: Round;
  readonly arounds: readonly Around[];
  readonly item: RunningItem;
  readonly args: unknown;
  readonly onceKey?: string;
}

/** Does `work` inside the `around`s, the first of which is outermost. They can fail it, but not change its result. */
export async function insideArounds<T>(wrapped: Wrapped, work: () => MaybePromise<T>): Promise<T> {
  const deferred = new Deferred((error) => wrapped.owner.reportLate(error));
  const { owner, round } = wrapped;
  const innermost = async (locals: object): Promise<T> => {
    // An `around` that retries gets here again after a commit that failed.
    owner.task?.afterCommit();
    const result = await round.perform(locals, work);
    const { task } = owner;
    if (task) await round.perform(locals, () => task.beforeCommit());
    return result;
  };
  const step = async (index: number, locals: object): Promise<T> => {
    const around = wrapped.arounds[index];
    if (around === undefined) return innermost(locals);
    let last: Promise<T> | undefined;
    await around(new AroundView(wrapped, locals, deferred), (values) => {
      last = step(index + 1, values ? { ...locals, ...values } : locals);
      // An `around` that does not await it must not cause an unhandled rejection.
      last.catch(ignore);
      return last as Promise<never>;
    });
    if (last === undefined) throw new TypeError("around must call run(), or throw");
    return last;
  };
  try {
    return await step(0, NO_LOCALS);
  } catch (error) {
    owner.task?.afterCommit();
    throw error;
  } finally {
    round.isCommitting = false;
    await deferred.run();
  }
}

class AroundView extends RequestView implements AroundContext {
  readonly item: RunningItem;
  readonly args: unknown;
  readonly onceKey: string | undefined;
  readonly locals: object;
  readonly #owner: RoundOwner;
  readonly #deferred: Deferred;

  constructor({ call, owner, round, item, args, onceKey }: Wrapped, locals: object, deferred: Deferred) {
    super(call, round);
    this.item = item;
    this.args = args;
    this.onceKey = onceKey;
    this.locals = locals;
    this.#owner = owner;
    this.#deferred = deferred;
  }

  get callId(): string {
    return this.#owner.memory.callId;
  }

  get defer(): AroundContext["defer"] {
    return (cleanUp) => this.#deferred.add(cleanUp);
  }
}
