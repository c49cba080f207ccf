export { certify, NEEDS_OPENSSL } from "./certificates.js";
export { freePort } from "./ports.js";
export { LONG_RESULT_LINES, launch, REFUSAL_LINES, startServer } from "./processes.js";
export { findProgram, requirePrograms } from "./programs.js";
export { binaryOf, chosen, commandFor, HTTP_RUNTIMES, RUNTIMES } from "./runtimes.js";
