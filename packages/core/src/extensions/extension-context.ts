import { ChangeListener, type ListenerParts } from "../changes/change-listener.ts";
import { keepOpen, requireStream } from "../changes/listen.ts";
import type { Call } from "../dispatch/call.ts";
import { RequestView } from "../dispatch/request-view.ts";
import { notificationMessage } from "../jsonrpc/message.ts";
import { requireScopes } from "../registry/access.ts";
import { Deferred } from "../runs/deferred.ts";
import type { MethodContext } from "./extension.ts";
import type { SavedRequests } from "./saved-request.ts";

export interface ViewParts extends ListenerParts {
  readonly savedRequests: SavedRequests;
}

/** The `ctx` of an extension's method or filter. Each function comes from a getter, so that it can be destructured. */
export class ExtensionView extends RequestView implements MethodContext {
  readonly #call: Call;
  readonly #parts: ViewParts;
  /** The stream of `subscriptions/listen` that a filter adds to. */
  readonly #subscription: ChangeListener | undefined;
  #listener: ChangeListener | undefined;
  #deferred: Deferred | undefined;

  constructor(parts: ViewParts, call: Call, subscription?: ChangeListener) {
    super(call, call);
    call.headersRead ??= new Set();
    this.#call = call;
    this.#parts = parts;
    this.#subscription = subscription;
    this.#listener = subscription;
  }

  get caller(): string | undefined {
    return this.#call.caller;
  }

  get isBehind(): boolean {
    return this.#call.peer.isBehind === true;
  }

  get reload(): MethodContext["reload"] {
    return async () => this.#parts.loadContext?.(this.#call);
  }

  get save(): MethodContext["save"] {
    return (params = {}) => this.#parts.savedRequests.save(this.#call, params);
  }

  get requireScopes(): MethodContext["requireScopes"] {
    return (scopes) => requireScopes({ scopes }, this.#call);
  }

  get notify(): MethodContext["notify"] {
    return (method, params, { isEssential = false } = {}) => {
      if (this.#subscription) this.#subscription.notify(method, params, isEssential);
      else this.#call.send(notificationMessage(method, params), isEssential);
    };
  }

  get follow(): MethodContext["follow"] {
    return async ({ name }, hear) => {
      if (this.#listener === undefined) {
        this.#listener = new ChangeListener(this.#parts, this.#call);
        this.#listener.open();
      }
      await this.#listener.add([{ channel: name, tell: (_watcher, message) => hear(message as never) }]);
      this.#listener.hear(undefined, name);
    };
  }

  get defer(): MethodContext["defer"] {
    return (cleanUp) => {
      const isFirst = this.#deferred === undefined;
      this.#deferred ??= new Deferred((error) => this.#call.report(error));
      this.#deferred.add(cleanUp);
      if (isFirst) this.#call.onEnd(() => this.#deferred?.run());
    };
  }

  get keepOpen(): MethodContext["keepOpen"] {
    return (result = {}) => {
      const call = this.#call;
      requireStream(call);
      call.watchCancellation();
      call.peer.openStream?.();
      return keepOpen(call, result);
    };
  }
}
