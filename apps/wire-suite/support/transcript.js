const OUR_HEADERS =
  /^(content-type|allow|mcp-|www-authenticate|retry-after|access-control-|cache-control|x-accel-buffering)/;

/** What differs from run to run, and not from runtime to runtime. */
const RANDOM = [
  [/v2\.[\w-]{11}\.\d+\.[\w-]+/g, "<state>"],
  [/(?<![\w-])[\w-]{22}(?![\w-])/g, "<random>"],
  [/feed\.[\w-]{12}/g, "<feed>"],
  [/reference [\da-f]{8}/g, "<reference>"],
  [/\d{4}-\d\d-\d\dT[\d:.]+Z/g, "<time>"],
  [/(127\.0\.0\.1|localhost):\d+/g, "<host>"],
  [/: keep-alive\n\n/g, ""],
];

const steady = (text) => RANDOM.reduce((result, [pattern, name]) => result.replace(pattern, name), text);

/** The status, the headers that Tripod sets, and the body as far as the case read it. */
export function transcriptOf({ status, headers, isStream, text, messages }) {
  const ours = Object.entries(headers).filter(
    ([name, value]) => OUR_HEADERS.test(name) || (name === "vary" && /origin/i.test(value)),
  );
  return {
    status,
    headers: Object.fromEntries(ours.map(([name, value]) => [name, steady(value)])),
    body: steady(isStream ? JSON.stringify(messages) : text),
  };
}
