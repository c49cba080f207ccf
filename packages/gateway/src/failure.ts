/** Why an upstream did not serve. Its message ends a sentence that begins with the upstream's name, and callers see it. */
export class Failure extends Error {}

/** This failure is sure to have come before the upstream ran the request. */
export class NotRun extends Failure {}

/** The upstream no longer knows the session or the revision, so the request can be sent again on a new connection. */
export class ConnectionLost extends NotRun {
  constructor(cause?: unknown) {
    super("has lost the connection", { cause });
  }
}

/** A JSON-RPC error that the upstream answered with. */
export class UpstreamError extends Error {
  readonly code: number;
  readonly data: unknown;

  constructor(error: unknown) {
    const { code, message, data } = Object(error);
    super(typeof message === "string" ? message : "The upstream server answered with an error");
    this.code = Number.isInteger(code) ? code : -32603;
    this.data = data;
  }
}

/** The upstream answered with a status that is not a success. `answer` is the body, if that is the request's JSON-RPC error. */
export class HttpFailure extends Failure {
  readonly status: number;
  readonly answer: UpstreamError | undefined;

  constructor(status: number, body: string, answer?: UpstreamError) {
    super(`answered with HTTP ${status}`, { cause: new Error(body) });
    this.status = status;
    this.answer = answer;
  }
}

/** Whether the upstream is sure not to have run the request. A 302 or a 303 may come after it has. */
export function isRefusal(error: unknown): boolean {
  return error instanceof NotRun || (error instanceof HttpFailure && error.status >= 307 && error.status < 500);
}

/**
 * Wraps an error for callers to see. The original goes only to the log, since it may quote addresses, paths or a reply.
 */
export function failureOf(error: unknown): Failure {
  return error instanceof Failure ? error : new Failure("is unavailable", { cause: error });
}

export function describeCause({ cause }: Error): string {
  return cause instanceof Error ? `: ${cause.message.slice(0, 200)}${describeCause(cause)}` : "";
}

export function ignore(): void {}

/** Rejects with a `Failure` after `ms`. The work itself is not cancelled. */
export function within<T>(ms: number, work: Promise<T>, problem: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure(problem)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
