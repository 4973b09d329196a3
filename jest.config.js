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
  projects: [{ ...shared, displayName: 'unit', testMatch: ['<rootDir>/{apps,libs}/*/test/**/*.spec.ts'] }],
};
