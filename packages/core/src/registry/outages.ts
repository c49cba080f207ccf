import { ProtocolError } from "../protocol/errors.ts";
import { ErrorCode } from "../protocol/rejections.ts";
import type { Requester } from "./access.ts";

/** Thrown by a provider whose source is out of reach, so that the other providers go on serving. Clients see its message. */
export class UnavailableError extends ProtocolError {
  constructor(message: string) {
    super(ErrorCode.InternalError, message);
  }
}

const OUTAGES = new WeakMap<Requester, UnavailableError[]>();
/** A listener's request lasts for days, and may meet any number of outages. */
const MAX_OUTAGES = 1000;

/** Remembers that a request met an outage. One that `isCause` of the request's failure is put first. */
export function noteOutage(requester: Requester, outage: UnavailableError, isCause = false): void {
  const others = outagesOf(requester).filter(({ message }) => message !== outage.message);
  OUTAGES.set(requester, (isCause ? [outage, ...others] : [...others, outage]).slice(0, MAX_OUTAGES));
}

/** Says why providers gave this request nothing. An item that it did not find may be theirs. */
export function outagesOf(requester: Requester): readonly UnavailableError[] {
  return OUTAGES.get(requester) ?? [];
}
