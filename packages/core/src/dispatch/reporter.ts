import { rejectionOf } from "../protocol/errors.ts";
import { internalErrorRejection, type Rejection } from "../protocol/rejections.ts";
import { type Hooks, hookPoint } from "../util/hooks.ts";
import type { Log } from "../util/log.ts";
import { promised } from "../util/maybe-promise.ts";
import { TokenMask } from "../util/token-mask.ts";

export interface ErrorReport {
  /** The id that the client was given in place of the error, by which a complaint can be matched to this report. */
  readonly reference: string;
  /** The request's method, or undefined for an error outside any request. */
  readonly method: string | undefined;
}

export type ErrorHandler = (error: unknown, report: ErrorReport) => unknown;

/** The request that an error came from. */
export interface Origin {
  readonly method?: string;
  readonly authorization?: string | undefined;
}

type ExceptionHook = (error: unknown, reference: string) => void;

/** These hooks get each unexpected exception as it was thrown, before the caller's token is hidden in it. */
export const ON_EXCEPTION = hookPoint<ExceptionHook>();

const MAX_CAUSES = 5;

/** Keeps unexpected exceptions from clients, and gives them to `onError`. */
export class Reporter {
  readonly #exceptionHooks: readonly ExceptionHook[];
  readonly #onError: ErrorHandler;
  readonly #log: Log;
  readonly #minTokenLength: number;

  constructor({ onError, auth }: { onError?: ErrorHandler | undefined; auth?: unknown }, log: Log, hooks: Hooks) {
    this.#exceptionHooks = hooks.at(ON_EXCEPTION);
    this.#log = log;
    this.#onError = onError ?? ((error, report) => this.#logError(error, report));
    // Errors often quote a request's headers, so even a short token is hidden. With no auth the header is no secret of
    // this server's, and any caller could send a common word in it to garble the errors that hold that word.
    this.#minTokenLength = auth ? 6 : 20;
  }

  /** Gives an error to `onError`, and returns the report's reference. */
  report(error: unknown, { method, authorization }: Origin = {}): string {
    const report = { reference: crypto.randomUUID().slice(0, 8), method };
    const token = authorization === undefined ? undefined : new TokenMask(authorization, this.#minTokenLength);
    for (const hook of this.#exceptionHooks) hook(error, report.reference);
    const safe = withoutToken(error, token);
    promised(() => this.#onError(safe, report)).catch((failure: unknown) =>
      this.#logError(new Error(`onError threw: ${describe(withoutToken(failure, token))}`, { cause: safe }), report),
    );
    return report.reference;
  }

  /** Turns an error into the rejection that the client gets. An unexpected error also goes to `onError`. */
  explain(error: unknown, origin: Origin): Rejection {
    return rejectionOf(error) ?? internalErrorRejection(this.report(error, origin));
  }

  #logError(error: unknown, { reference, method }: ErrorReport): void {
    const message = `Error ${reference}${method === undefined ? "" : ` in ${method}`}`;
    this.#log.write({ level: "error", kind: "exception", message, method, reference, error }, describe(error));
  }
}

function withoutToken(error: unknown, token: TokenMask | undefined): unknown {
  if (!token?.isIn(`${describe(error)} ${fieldsOf(error)}`)) return error;
  const message = error instanceof Error && typeof error.message === "string" ? error.message : describe(error);
  const redacted = new Error(token.hide(message));
  redacted.stack = token.hide(describe(error));
  return redacted;
}

/** Gives an error's fields as JSON, since HTTP clients attach the request, with its headers, to their errors. */
function fieldsOf(value: unknown): string {
  const seen = new WeakSet<object>();
  try {
    return String(
      JSON.stringify(value, (_key, member: unknown) => {
        if (typeof member !== "object" || member === null) return typeof member === "bigint" ? `${member}` : member;
        if (seen.has(member)) return undefined;
        seen.add(member);
        // Loggers print these properties, though JSON leaves them out.
        if (member instanceof Error)
          return { ...member, cause: member.cause, errors: (member as AggregateError).errors };
        if (member instanceof Request) return [member.url, member.headers.get("authorization")];
        if (member instanceof Headers) return member.get("authorization");
        return member;
      }),
    );
  } catch {
    return "";
  }
}

function describe(error: unknown, depth = 0): string {
  // V8 makes the stack when it is first read, which throws if the name or the message cannot become a string.
  const isWellFormed =
    error instanceof Error &&
    typeof error.name === "string" &&
    typeof error.message === "string" &&
    typeof (error.stack ?? "") === "string";
  if (!isWellFormed) return Object(error) === error ? fieldsOf(error) : String(error);
  const summary = `${error.name}: ${error.message}`;
  const text = String(error.stack).includes(error.message)
    ? (error.stack ?? summary)
    : `${summary}\n${error.stack ?? ""}`;
  const causes = depth === MAX_CAUSES ? [] : error instanceof AggregateError ? [error.errors].flat() : [error.cause];
  return [text, ...causes.filter((cause) => cause !== undefined).map((cause) => describe(cause, depth + 1))].join(
    "\nCaused by: ",
  );
}
