/** The forms of reply that a client admits. */
export interface Accepted {
  readonly json: boolean;
  readonly stream: boolean;
}

const BOTH: Accepted = { json: true, stream: true };

export function isJson(contentType: string | undefined): boolean {
  return contentType === "application/json" || /^\s*application\/json\s*(;|$)/i.test(contentType ?? "");
}

export function acceptedBy(accept: string | undefined): Accepted {
  if (!accept || accept === "application/json, text/event-stream") return BOTH;
  const admits = new Map<string, boolean>();
  for (const range of accept.toLowerCase().split(",")) {
    const [type = "", ...params] = range.split(";").map((part) => part.trim());
    admits.set(type, admits.get(type) === true || !params.some((param) => /^q\s*=\s*0(\.0*)?$/.test(param)));
  }
  // The most specific range decides.
  const admitsType = (type: string, subtype: string): boolean =>
    admits.get(`${type}/${subtype}`) ?? admits.get(`${type}/*`) ?? admits.get("*/*") ?? false;
  return { json: admitsType("application", "json"), stream: admitsType("text", "event-stream") };
}
