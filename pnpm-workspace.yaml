packages:
  - packages/*
  - apps/*
  - tests
  - tests/harness

onlyBuiltDependencies:
  - bun
  - deno

optimisticRepeatInstall: true
