import { ProtocolError } from "../protocol/errors.ts";
import { ErrorCode } from "../protocol/rejections.ts";
import { type MaybePromise, orElse } from "../util/maybe-promise.ts";
import type { Viewer } from "./access.ts";

/** Thrown by a provider whose source is out of reach, so that the other providers go on serving. Clients see its message. */
export class UnavailableError extends ProtocolError {
  constructor(message: string) {
    super(ErrorCode.InternalError, message);
  }
}

const OUTAGES = new WeakMap<Viewer, UnavailableError[]>();

/** Gives what a provider finds, or undefined if it is unavailable, which is then remembered for this request. */
export function unlessUnavailable<T>(viewer: Viewer, lookUp: () => MaybePromise<T>): MaybePromise<T | undefined> {
  return orElse(lookUp, (error) => {
    if (!(error instanceof UnavailableError)) throw error;
    const known = outagesOf(viewer);
    if (!known.some(({ message }) => message === error.message)) OUTAGES.set(viewer, [...known, error]);
    return undefined;
  });
}

/** Why providers gave this request nothing. What it did not find may be theirs. */
export function outagesOf(viewer: Viewer): readonly UnavailableError[] {
  return OUTAGES.get(viewer) ?? [];
}
