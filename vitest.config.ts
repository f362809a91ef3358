import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/editor/**', 'test/install/**', '**/fixtures/**'],
    globalSetup: 'test/support/build.ts',
    // Many tests start real processes, which a busy machine slows down.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    coverage: { include: ['server/src/**'], reporter: ['text-summary', 'lcov'] },
  },
});
