packages:
  - packages/*
  - apps/*
  - tests/*

onlyBuiltDependencies:
  - bun
  - deno

optimisticRepeatInstall: true
