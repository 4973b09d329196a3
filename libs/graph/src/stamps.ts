import type { Head } from './record-schema';

/** Longer than any commit takes. An odd stamp older than this was left by a crash. */
const STAMP_LIFE_MS = 10_000;

export const isCommitting = ({ stamp, stampedAt }: Head): boolean =>
  stamp % 2 === 1 && Date.now() - (stampedAt ?? Date.now()) < STAMP_LIFE_MS;

/** Changes whenever what a reader of this head would see does. */
export const versionOf = ({ id, stamp, published }: Head): string =>
  `${id} ${stamp} ${published?.build} ${published?.generation}`;
