import { lazy } from "../../util/lazy.ts";

interface Step {
  readonly task: object;
  isUnderWay: boolean;
}

/** The part of `AsyncLocalStorage` that is used. */
interface Storage {
  run<T>(step: Step, work: () => T): T;
  getStore(): Step | undefined;
  disable(): void;
}

interface Globals {
  process?: { getBuiltinModule?(name: string): { AsyncLocalStorage: new () => Storage } | undefined };
}

const storage = lazy((): { steps?: Storage } => {
  const hooks = (globalThis as Globals).process?.getBuiltinModule?.("node:async_hooks");
  return hooks ? { steps: new hooks.AsyncLocalStorage() } : {};
});
let stepsUnderWay = 0;

/** Does the work of one of a task's steps, so that `isInsideStep` holds in all that the work calls and awaits. */
export async function insideStep<T>(task: object, work: () => Promise<T>): Promise<T> {
  const { steps } = storage();
  if (steps === undefined) return work();
  const step = { task, isUnderWay: true };
  stepsUnderWay++;
  try {
    return await steps.run(step, work);
  } finally {
    step.isUnderWay = false;
    // On some runtimes the storage slows every promise of the process for as long as it is enabled.
    if (--stepsUnderWay === 0) steps.disable();
  }
}

/** Whether the caller is the work of a step of this task. It is undefined on a runtime that cannot tell. */
export function isInsideStep(task: object): boolean | undefined {
  const { steps } = storage();
  const step = steps?.getStore();
  return steps && step?.task === task && step.isUnderWay;
}
