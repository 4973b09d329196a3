const shared = {
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^@seismo/([^/]+)/(.*)$': '<rootDir>/libs/$1/src/$2' },
  transform: {
    '\\.ts$': [
      '@swc/jest',
      { jsc: { target: 'es2022', parser: { syntax: 'typescript', decorators: true } } },
    ],
  },
};

export default {
  testTimeout: 120_000,
  // The contract tests share one cluster, and some of them cut it off.
  maxWorkers: 1,
  projects: [
    { ...shared, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs}/*/test/**/*.spec.ts'] },
    {
      ...shared,
      displayName: 'contract',
      testMatch: ['<rootDir>/test/contract/**/*.spec.ts'],
      globalSetup: '<rootDir>/test/support/global-setup.mjs',
      globalTeardown: '<rootDir>/test/support/global-teardown.mjs',
    },
  ],
};
