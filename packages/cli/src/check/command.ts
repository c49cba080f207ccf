import type { Invocation } from "../commands.ts";
import { EXIT } from "../failure.ts";
import { headersFrom, refuseExtra, timeoutFrom, urlFrom } from "../flags.ts";
import { escapeControls, paint, printJson } from "../terminal.ts";
import { audit, type Check } from "./audit.ts";

const STYLES = { pass: "green", warn: "yellow", fail: "red", skip: "dim" } as const;

export async function run({ flags, words, rest }: Invocation): Promise<number> {
  refuseExtra([...words.slice(1), ...rest]);
  const checks = await audit(urlFrom(words[0]), { headers: headersFrom(flags), timeoutMs: timeoutFrom(flags) });
  if (flags.json) printJson({ checks });
  else show(checks);
  return checks.some(({ status }) => status === "fail") ? EXIT.failed : EXIT.ok;
}

/** The findings are printed last, so that they are on screen when the command ends. */
function show(checks: readonly Check[]): void {
  const totals = (["pass", "skip", "warn", "fail"] as const).map((status) => {
    const some = checks.filter((check) => check.status === status);
    for (const { name, detail } of some) {
      const text = escapeControls(detail).replaceAll("\n", "\n      ");
      const more = status === "pass" ? "" : status === "skip" ? `: ${text}` : `\n      ${text}`;
      console.log(`${paint(STYLES[status], status)}  ${name}${more}`);
    }
    return `${some.length} ${status}`;
  });
  console.log(`\n${totals.join(", ")}`);
}
