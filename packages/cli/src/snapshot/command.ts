import { targetOf } from "../client/connect.ts";
import type { Invocation } from "../commands.ts";
import { EXIT } from "../failure.ts";
import { refuseExtra } from "../flags.ts";
import { printDocument } from "../terminal.ts";
import { withSnapshot } from "./take.ts";

export async function run(invocation: Invocation): Promise<number> {
  const { target, words } = targetOf(invocation);
  refuseExtra(words);
  return withSnapshot(target, invocation.flags, (snapshot) => {
    printDocument(snapshot);
    return EXIT.ok;
  });
}
