// This module runs ahead of the server's own code. It sets a global, since Deno needs a permission to read a variable.
Object.assign(globalThis, { TRIPOD_DEV: true });
