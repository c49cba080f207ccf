import { rejectionOf } from "../protocol/errors.ts";
import { internalErrorRejection, type Rejection } from "../protocol/rejections.ts";
import type { Log } from "../util/log.ts";
import { promised } from "../util/maybe-promise.ts";

export interface ErrorReport {
  /** What the client was given in place of the error. */
  readonly reference: string;
  /** Undefined for an error outside any request. */
  readonly method: string | undefined;
}

export type ErrorHandler = (error: unknown, report: ErrorReport) => unknown;

/** The request that an error came from. */
export interface Origin {
  readonly method?: string;
  readonly authorization?: string | undefined;
}

const MAX_CAUSES = 5;

/** Keeps unexpected exceptions from clients, and gives them to `onError`. */
export class Reporter {
  /** Told of each exception as it was thrown, with its reference. The test client shows them as the cause of its errors. */
  readonly observers = new Set<(error: unknown, reference: string) => void>();
  readonly #onError: ErrorHandler;
  readonly #log: Log;
  readonly #minTokenLength: number;

  constructor({ onError, auth }: { onError?: ErrorHandler | undefined; auth?: unknown }, log: Log) {
    this.#log = log;
    this.#onError = onError ?? ((error, report) => this.#logError(error, report));
    // Any caller can send a common word as its token, and so garble the errors that hold that word.
    this.#minTokenLength = auth ? 6 : 20;
  }

  /** Returns the reference. */
  report(error: unknown, { method, authorization }: Origin = {}): string {
    const report = { reference: crypto.randomUUID().slice(0, 8), method };
    for (const observe of this.observers) observe(error, report.reference);
    const credentials = authorization?.replace(/^bearer\s+/i, "") ?? "";
    const token = credentials.length >= this.#minTokenLength ? credentials : undefined;
    const safe = withoutToken(error, token);
    promised(() => this.#onError(safe, report)).catch((failure: unknown) =>
      this.#logError(new Error(`onError threw: ${describe(withoutToken(failure, token))}`, { cause: safe }), report),
    );
    return report.reference;
  }

  /** What the client is told of an error. */
  explain(error: unknown, origin: Origin): Rejection {
    return rejectionOf(error) ?? internalErrorRejection(this.report(error, origin));
  }

  #logError(error: unknown, { reference, method }: ErrorReport): void {
    const message = `Error ${reference}${method === undefined ? "" : ` in ${method}`}`;
    this.#log.write({ level: "error", kind: "exception", message, method, reference, error }, describe(error));
  }
}

function withoutToken(error: unknown, token: string | undefined): unknown {
  if (!token || !(describe(error) + fieldsOf(error)).includes(token)) return error;
  const redact = (text: string): string => text.replaceAll(token, "[token]");
  const redacted = new Error(
    redact(error instanceof Error && typeof error.message === "string" ? error.message : describe(error)),
  );
  redacted.stack = redact(describe(error));
  return redacted;
}

/** HTTP clients hang the request, with its headers, on their errors. */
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
