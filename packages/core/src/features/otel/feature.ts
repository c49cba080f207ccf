import { TRACER } from "../../dispatch/tracer.ts";
import type { Feature } from "../../server/kernel.ts";
import { loadTelemetry } from "./telemetry.ts";

/** Gives spans and metrics to OpenTelemetry, if it is in use when the server starts. */
export const otel: Feature = ({ hooks, lifecycle, options, registry, requestLog }) => {
  lifecycle.add({
    async start() {
      const telemetry = hooks.at(TRACER).length === 0 && (await loadTelemetry(options.telemetry, registry));
      if (!telemetry) return;
      hooks.add(TRACER, telemetry);
      requestLog.onRefusal = telemetry.countRefusal;
    },
  });
};
