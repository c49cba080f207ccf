declare const TYPE: unique symbol;

/** A place where the kernel calls whatever features have added. The part that calls it declares it. */
export interface HookPoint<Hook> {
  readonly [TYPE]?: Hook;
}

export function hookPoint<Hook>(): HookPoint<Hook> {
  return {};
}

/** What the features of one server have added at each hook point. */
export class Hooks {
  readonly #lists = new Map<HookPoint<unknown>, unknown[]>();

  add<Hook>(point: HookPoint<Hook>, hook: NoInfer<Hook>): void {
    (this.at(point) as Hook[]).push(hook);
  }

  /** Gives the hooks in the order in which they were added. The list is live, so a caller can keep it. */
  at<Hook>(point: HookPoint<Hook>): readonly Hook[] {
    const hooks = this.#lists.get(point) ?? [];
    this.#lists.set(point, hooks);
    return hooks as Hook[];
  }
}
