/**
 * The cases that cannot apply on workerd, by reason. An entry is a folder or a file of `cases`, and then perhaps a part
 * of a case's name, with those of its groups. Cases over stdio never run there: a Worker has no stdin.
 */
const NOT_ON_WORKERD = {
  "A Worker gets no signals, and is never shut down": [
    ["shutdown/"],
    ["", "at shutdown"],
    ["survival/results", "ends during shutdown"],
  ],
  "A Worker has no folder, and its files are tested against a bucket in packages/ext-files": [["extensions/files"]],
  "A Worker has no process for a rejection to end": [["survival/rejections", "any other unhandled rejection"]],
  "A Worker binds no port, and keeps no connection": [
    ["limits/idle"],
    ["tools/start-up", "a port "],
    ["tools/start-up", "the same port"],
  ],
  "The message names serve, which a Worker does not have": [
    ["tools/start-up", "a path with no slash"],
    ["tools/start-up", "a URL in allowedHosts"],
  ],
  "A Worker has no HTTP server of its own to be mounted in": [
    ["limits/memory", "mounted >"],
    ["extensions/http", "mounted >"],
  ],
  "workerd itself drops an empty header, reads the others as UTF-8, and refuses a Host that is empty or not ASCII": [
    ["ladder/address", "lócalhost"],
    ["ladder/address", 'the Origin "" '],
    ["ladder/address", "the Host hôst"],
    ["ladder/address", "an empty Host"],
    ["ladder/address", 'the Host "" '],
  ],
  "workerd learns of a close with no reset only when it next writes, which tests/serverless covers": [
    ["tools/lifetime", "hang-up (destroy)"],
    ["tools/lifetime", "hang-up (end)"],
    ["tools/lifetime", "leaves right after sending"],
  ],
  "An isolate has 128 MB, so its budget for memory is reached before 10,000 calls are open": [
    ["limits/load", "nearly 10,000 calls"],
  ],
  "One request of a Worker cannot stop another to make room": [["fairness/calls", "gives way"]],
};

/** Parts of cases, for `partApplies`. */
const PARTS_NOT_ON_WORKERD = {
  "resuming a call that runs for a minute": "Cloudflare ends a request 30 seconds after its connection has closed",
};

export const partApplies = ({ runtime }, part) => runtime !== "workerd" || !(part in PARTS_NOT_ON_WORKERD);

/** Why a test of Vitest's does not run on workerd, if it does not. */
export function whyNotOnWorkerd({ file, fullTestName }) {
  const isNamed = ([path, name = ""]) => file.filepath.includes(`/cases/${path}`) && fullTestName.includes(name);
  return Object.keys(NOT_ON_WORKERD).find((reason) => NOT_ON_WORKERD[reason].some(isNamed));
}
