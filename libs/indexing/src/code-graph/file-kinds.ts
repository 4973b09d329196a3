import type { FileAnalysis } from '@seismo/facts/analysis';

const TEST_FOLDER = /(?:^|\/)(?:__tests__|tests?)\//;
const TEST_NAME = /\.(?:spec|test)\.[cm]?[jt]sx?$/;
const ILLUSTRATION =
  /(?:^|\/)_?(?:examples?|samples?|demos?|bench(?:marks?|es)?|fixtures|__mocks__|playground)\//i;

export const holdsTests = (path: string, analysis?: FileAnalysis): boolean =>
  TEST_NAME.test(path) || (analysis?.holdsTests ?? false);

/** A test, or something that only tests use. */
export const isTestFile = (path: string, analysis?: FileAnalysis): boolean =>
  TEST_FOLDER.test(path) || holdsTests(path, analysis);

/** Whether search should prefer other files: it is a test, an example or a document, or it defines nothing. */
export const isSecondary = (path: string, analysis?: FileAnalysis): boolean =>
  isTestFile(path, analysis) || ILLUSTRATION.test(path) || !analysis?.symbols.length;
