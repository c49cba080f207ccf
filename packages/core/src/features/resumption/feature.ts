import type { Feature } from "../../server/kernel.ts";
import { KEPT_STREAMS, KeptStreams } from "./kept-streams.ts";

/** Lets a handshake client resume a call's stream after its connection has closed. */
export const resumption: Feature = ({ hooks, channels, limits, admission }) => {
  hooks.add(KEPT_STREAMS, new KeptStreams(channels, limits, admission.memory));
};
