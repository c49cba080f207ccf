import { call } from "./calls.js";
import { textOf } from "./outcomes.js";
import { suiteWith } from "./plain-suite.js";
import { MODERN } from "./requests.js";

export const hooksSuite = () => suiteWith("hooks.js");

/** What `context`, middleware and the tool `mark` see while `work` runs. */
export async function seenDuring(wire, work) {
  const take = async () => JSON.parse(textOf(await wire.send(call(MODERN, "seen"), { compared: false })));
  await take();
  await work();
  return take();
}
