import { SdkHttpError } from "@modelcontextprotocol/client";

/** Why an upstream did not serve. Its message ends a sentence that begins with the upstream's name, and callers see it. */
export class Failure extends Error {}

/**
 * Wraps an error for callers to see. The original goes only to the log, since it may quote addresses, paths or a reply.
 */
export function failureOf(error: unknown): Failure {
  if (error instanceof Failure) return error;
  const problem = error instanceof SdkHttpError ? `answered with HTTP ${error.status}` : "is unavailable";
  return new Failure(problem, { cause: error });
}

export function describeCause({ cause }: Error): string {
  return cause instanceof Error ? `: ${cause.message.slice(0, 200)}${describeCause(cause)}` : "";
}

export function ignore(): void {}

/** Rejects with a `Failure` after `ms`. The work itself is not cancelled. */
export function within<T>(ms: number, work: Promise<T>, problem: string): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Failure(problem)), ms);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
