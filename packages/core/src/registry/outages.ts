import { ProtocolError } from "../protocol/errors.ts";
import { ErrorCode } from "../protocol/rejections.ts";
import type { Viewer } from "./access.ts";

/** Thrown by a provider whose source is out of reach, so that the other providers go on serving. Clients see its message. */
export class UnavailableError extends ProtocolError {
  constructor(message: string) {
    super(ErrorCode.InternalError, message);
  }
}

const OUTAGES = new WeakMap<Viewer, UnavailableError[]>();
/** A listener's request lasts for days, and may meet any number of outages. */
const MAX_OUTAGES = 1000;

/** Remembers that a request met an outage. One that `isCause` of the request's failure is put first. */
export function noteOutage(viewer: Viewer, outage: UnavailableError, isCause = false): void {
  const others = outagesOf(viewer).filter(({ message }) => message !== outage.message);
  OUTAGES.set(viewer, (isCause ? [outage, ...others] : [...others, outage]).slice(0, MAX_OUTAGES));
}

/** Says why providers gave this request nothing. An item that it did not find may be theirs. */
export function outagesOf(viewer: Viewer): readonly UnavailableError[] {
  return OUTAGES.get(viewer) ?? [];
}
