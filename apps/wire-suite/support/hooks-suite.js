import { call, suiteWith, textOf } from "./calls.js";
import { MODERN } from "./requests.js";

export const hooksSuite = () => suiteWith("hooks.js");

/** What `context`, middleware and the tool `mark` see while `work` runs. */
export async function seenDuring(wire, work) {
  const take = async () => JSON.parse(textOf(await wire.send(call(MODERN, "seen"), { compared: false })));
  await take();
  await work();
  return take();
}
