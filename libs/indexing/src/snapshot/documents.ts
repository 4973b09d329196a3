const ANYWHERE = /(?:^|\/)(?:README|ARCHITECTURE|CONTRIBUTING|CHANGELOG|CLAUDE|AGENTS|GEMINI)\.md$/i;
const AT_ROOT = /^(?:MANIFEST|ROADMAP)\.md$|^docs\/.*\.mdx?$|^\.cursor\/rules\//i;
const DECISION_RECORD = /(?:^|\/)(?:adrs?|decisions|decision-records|architecture-decisions)\/.*\.md$/i;
const IGNORED_TOP = /^(?:\.claude|\.github|\.husky|\.vscode|research|worked|terraform|infrastructure)\//;

export const isDocument = (path: string): boolean =>
  !IGNORED_TOP.test(path) && (ANYWHERE.test(path) || AT_ROOT.test(path) || DECISION_RECORD.test(path));
